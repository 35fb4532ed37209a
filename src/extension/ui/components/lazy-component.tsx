import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useEffect } from 'preact/hooks';

/**
 * Returns a component that calls `loadComponent` on its first render and renders nothing until the module is loaded.
 */
export function createLazyComponent<Props extends object>(
  loadComponent: () => Promise<ComponentType<Props>>,
): (props: Props) => JSX.Element | null {
  const loadResult = signal<{ Component: ComponentType<Props> } | { error: unknown } | null>(null);
  let loadPromise: Promise<unknown> | undefined;
  return (props) => {
    // Load in an effect, after the first paint, because requesting about a dozen module files would delay that paint.
    useEffect(() => {
      loadPromise ??= loadComponent().then(
        (Component) => (loadResult.value = { Component }),
        (error: unknown) => (loadResult.value = { error }),
      );
    }, []);
    const result = loadResult.value;
    if (result && 'error' in result) throw result.error;
    return result && <result.Component {...props} />;
  };
}
