import type { LookupFunction } from 'node:net';

/** Resolves every `*.test` hostname to 127.0.0.1, and fails with `ENOTFOUND` for any other hostname. */
export const lookupLoopback: LookupFunction = (hostname, { all }, callback) =>
  process.nextTick(() => {
    if (!hostname.endsWith('.test')) callback(Object.assign(new Error(hostname), { code: 'ENOTFOUND' }), []);
    else if (all) callback(null, [{ address: '127.0.0.1', family: 4 }]);
    else callback(null, '127.0.0.1', 4);
  });
