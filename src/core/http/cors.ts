import { getHeaderValue, type HeaderLines } from './headers.ts';

/** Returns true if the response `headers` let a page on `origin` read a cross-origin response. */
export const allowsOrigin = (headers: HeaderLines, origin: string): boolean =>
  ['*', origin].includes(getHeaderValue(headers, 'access-control-allow-origin') ?? '');
