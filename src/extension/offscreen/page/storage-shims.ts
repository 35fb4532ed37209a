// The credentialless frames of one offscreen document share their storage. These replacements separate the pages.
import { overrideProperties, wrapMethods } from './override.ts';

function createStorage(): Storage {
  const items = new Map<string, string>();
  const methods = {
    getItem: (key: unknown) => items.get(String(key)) ?? null,
    setItem: (key: unknown, value: unknown) => void items.set(String(key), String(value)),
    removeItem: (key: unknown) => void items.delete(String(key)),
    key: (index: number) => [...items.keys()][index] ?? null,
    clear: () => items.clear(),
  };
  return new Proxy(Object.create(Storage.prototype) as Storage, {
    get(target, name) {
      if (name === 'length') return items.size;
      if (Object.hasOwn(methods, name)) return Reflect.get(methods, name);
      return items.get(name as string) ?? Reflect.get(target, name);
    },
    set: (_, name, value) => Boolean(items.set(String(name), String(value))),
    has: (target, name) => items.has(name as string) || name in target,
    deleteProperty: (_, name) => items.delete(name as string) || true,
    ownKeys: () => [...items.keys()],
    getOwnPropertyDescriptor: (_, name) =>
      items.has(name as string)
        ? { value: items.get(name as string), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
}

function installCookieJar(): void {
  const pairsByName = new Map<string, string>();
  Object.defineProperty(Document.prototype, 'cookie', {
    get: () => [...pairsByName.values()].join('; '),
    set(value: unknown) {
      const cookie = String(value);
      const pair = cookie.split(';', 1)[0]!.trim();
      const name = pair.slice(0, pair.indexOf('=') + 1);
      const maxAge = /;\s*max-age=(-?\d+)/i.exec(cookie)?.[1];
      const expires = /;\s*expires=([^;]+)/i.exec(cookie)?.[1] ?? '';
      const isExpired = maxAge === undefined ? Date.parse(expires) <= Date.now() : Number(maxAge) <= 0;
      if (isExpired) pairsByName.delete(name);
      else pairsByName.set(name, pair);
    },
  });
}

/** Adds a unique prefix to the names of databases, caches and locks. */
function installNamePrefix(): void {
  const prefix = `${crypto.getRandomValues(new Uint32Array(2)).join()}:`;
  const removePrefix = (name: string): string => name.slice(prefix.length);
  const namedMethods: [target: object | undefined, methodNames: string[]][] = [
    [IDBFactory.prototype, ['open', 'deleteDatabase']],
    [window.CacheStorage?.prototype, ['open', 'has', 'delete']],
    [window.LockManager?.prototype, ['request']],
  ];
  for (const [target, methodNames] of namedMethods)
    wrapMethods(target, methodNames, (callOriginal, [name, ...args]) => callOriginal([prefix + String(name), ...args]));

  const nameDescriptor = Object.getOwnPropertyDescriptor(IDBDatabase.prototype, 'name')!;
  Object.defineProperty(IDBDatabase.prototype, 'name', {
    get(this: IDBDatabase) {
      return removePrefix(nameDescriptor.get!.call(this));
    },
  });
  wrapMethods(IDBFactory.prototype, ['databases'], async (callOriginal) =>
    ((await callOriginal([])) as Required<IDBDatabaseInfo>[])
      .filter(({ name }) => name.startsWith(prefix))
      .map(({ name, version }) => ({ name: removePrefix(name), version })),
  );
  wrapMethods(window.CacheStorage?.prototype, ['keys'], async (callOriginal) =>
    ((await callOriginal([])) as string[]).filter((name) => name.startsWith(prefix)).map(removePrefix),
  );
  wrapMethods(window.CacheStorage?.prototype, ['match'], async (callOriginal, [request, options]) => {
    const { cacheName } = (options ?? {}) as MultiCacheQueryOptions;
    for (const name of cacheName === undefined ? await caches.keys() : [cacheName]) {
      const response = await callOriginal([request, { ...(options as object), cacheName: prefix + name }]);
      if (response) return response;
    }
    return undefined;
  });
  wrapMethods(window.StorageManager?.prototype, ['getDirectory'], async (callOriginal) =>
    ((await callOriginal([])) as FileSystemDirectoryHandle).getDirectoryHandle(prefix, { create: true }),
  );
}

/** Gives this frame cookies and storage that no other frame can read. */
export function installStorageShims(): void {
  overrideProperties(window, { localStorage: createStorage(), sessionStorage: createStorage() });
  installCookieJar();
  installNamePrefix();
  // Pages feature-detect these APIs, because some browsers lack them.
  for (const name of ['cookieStore', 'webkitRequestFileSystem']) Reflect.deleteProperty(window, name);
  Reflect.deleteProperty(Navigator.prototype, 'storageBuckets');
}
