import { useEffect, useState } from 'preact/hooks';
import { getErrorMessage } from '../../messages/commands.ts';

export type AsyncResult<Value> = { value: Value } | { error: string } | null;

/** Returns the value or the error of `loadValue`, or null until its promise has settled for the current `key`. */
export function useAsyncValue<Value>(key: string, loadValue: () => Promise<Value>): AsyncResult<Value> {
  const [settled, setSettled] = useState<{ key: string; result: AsyncResult<Value> } | null>(null);
  useEffect(() => {
    let isCurrent = true;
    const storeResult = (result: AsyncResult<Value>): void => {
      if (isCurrent) setSettled({ key, result });
    };
    loadValue().then(
      (value) => storeResult({ value }),
      (error: unknown) => storeResult({ error: getErrorMessage(error) }),
    );
    return () => void (isCurrent = false);
  }, [key]);
  return settled?.key === key ? settled.result : null;
}
