/** Replaces the accessor or data properties of `target` with `values`. */
export function overrideProperties(target: object, values: object): void {
  for (const [name, value] of Object.entries(values))
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
}

/** Replaces each of the `methodNames` that `target` has with `wrapper`, which receives the original method. */
export function wrapMethods(
  target: object | undefined,
  methodNames: string[],
  wrapper: (callOriginal: (args: unknown[]) => unknown, args: unknown[]) => unknown,
): void {
  const { apply } = Reflect;
  for (const name of methodNames) {
    const method: unknown = target && Reflect.get(target, name);
    if (typeof method !== 'function') continue;
    overrideProperties(target!, {
      [name]: new Proxy(method, {
        apply: (_, thisValue, args) => wrapper((newArgs) => apply(method, thisValue, newArgs), args),
      }),
    });
  }
}
