/**
 * Stops the virtual clock from advancing while the page waits for work on another thread or process, such as IndexedDB,
 * WebCrypto or a worker. The browser waits only for network requests, and otherwise advances the clock whenever the
 * page has no task, so a task is kept in the queue. Pausing the clock instead would also block the awaited callbacks.
 * `maxTaskCount` bounds the total wait, because the page cannot read the real time.
 *
 * The function is injected as source text, so it must not reference other bindings of this module.
 */
export function installClockHolds(window: Window & typeof globalThis, maxTaskCount: number): void {
  const { scheduler, Promise } = window;
  let holdCount = 0;
  let taskCount = 0;
  let isTaskQueued = false;

  function queueTask(): void {
    isTaskQueued = holdCount > 0 && taskCount++ < maxTaskCount;
    if (isTaskQueued) void scheduler.postTask(queueTask, { priority: 'background' });
  }

  function holdUntil(promise: Promise<unknown>): void {
    holdCount++;
    if (!isTaskQueued) queueTask();
    const release = (): number => holdCount--;
    promise.then(release, release);
  }

  function holdUntilEvent(target: EventTarget, ...types: string[]): void {
    holdUntil(
      new Promise((resolve) => types.forEach((type) => target.addEventListener(type, resolve, { once: true }))),
    );
  }

  /** Calls `onCall` after each call of a method of `owner` whose name matches `namePattern`. */
  function observeMethods(
    owner: object | undefined,
    namePattern: RegExp,
    onCall: (result: never, receiver: never) => void,
  ): void {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner ?? {}))) {
      if (typeof value !== 'function' || name === 'constructor' || !namePattern.test(name)) continue;
      const apply = (method: () => unknown, receiver: unknown, args: unknown[]): unknown => {
        const result = Reflect.apply(method, receiver, args);
        onCall(result as never, receiver as never);
        return result;
      };
      Reflect.set(owner!, name, new Proxy(value, { apply }));
    }
  }

  const holdForPromise = (result: unknown): void => {
    if (result instanceof Promise) holdUntil(result);
  };
  for (const name of [
    'Blob',
    'Cache',
    'CacheStorage',
    'CookieStore',
    'LockManager',
    'Permissions',
    'ServiceWorkerContainer',
    'StorageManager',
    'SubtleCrypto',
  ])
    observeMethods(Reflect.get(window, name)?.prototype, /./, holdForPromise);
  observeMethods(window.WebAssembly, /^(?:compile|instantiate)/, holdForPromise);
  observeMethods(window.IDBFactory.prototype, /./, (result: unknown) =>
    result instanceof EventTarget ? holdUntilEvent(result, 'success', 'error') : holdForPromise(result),
  );
  observeMethods(window.IDBDatabase.prototype, /^transaction$/, (transaction) =>
    holdUntilEvent(transaction, 'complete', 'abort'),
  );
  observeMethods(window.FileReader.prototype, /^read/, (_, reader) => holdUntilEvent(reader, 'loadend'));
  observeMethods(window.Worker.prototype, /^postMessage$/, (_, worker) => holdUntilEvent(worker, 'message', 'error'));
}
