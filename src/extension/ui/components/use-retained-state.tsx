import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';

/** Stores JSON-serializable values for longer than the lifetime of a component. */
export interface StateStore {
  getValue: (key: string) => unknown;
  setValue: (key: string, value: unknown) => void;
}

const ScopeContext = createContext<{ store: StateStore | null; path: string }>({ store: null, path: '' });

interface Props {
  /** A name that is unique within the enclosing scope. */
  name: string;
  /** Defaults to the store of the enclosing scope. */
  store?: StateStore;
  children: ComponentChildren;
}

/** Prefixes the keys of all `useRetainedState` calls in `children` with `name`. */
export function StateScope({ name, store, children }: Props): JSX.Element {
  const parentScope = useContext(ScopeContext);
  const scope = useMemo(
    () => ({ store: store ?? parentScope.store, path: `${parentScope.path}${name}\n` }),
    [parentScope, name, store],
  );
  return <ScopeContext.Provider value={scope}>{children}</ScopeContext.Provider>;
}

/** Like `useState`, but a component that is mounted again in a scope with a store gets the last value set for `key`. */
export function useRetainedState<Value>(key: string, initialValue: Value): [Value, (value: Value) => void] {
  const { store, path } = useContext(ScopeContext);
  const [value, setValue] = useState(() => (store?.getValue(path + key) as Value | undefined) ?? initialValue);
  function updateValue(nextValue: Value): void {
    if (nextValue === value) return;
    store?.setValue(path + key, nextValue);
    setValue(nextValue);
  }
  return [value, updateValue];
}
