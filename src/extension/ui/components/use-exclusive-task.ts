import { type ReadonlySignal, useSignal } from '@preact/signals';

interface ExclusiveTask {
  isBusy: ReadonlySignal<boolean>;
  runTask: (operation: () => Promise<unknown>) => Promise<void>;
}

/**
 * Runs one asynchronous operation at a time and ignores calls while one is pending, so that a double click does not
 * start it twice.
 */
export function useExclusiveTask(onError: (error: unknown) => void): ExclusiveTask {
  const isBusy = useSignal(false);
  async function runTask(operation: () => Promise<unknown>): Promise<void> {
    if (isBusy.value) return;
    isBusy.value = true;
    await operation().catch(onError);
    isBusy.value = false;
  }
  return { isBusy, runTask };
}
