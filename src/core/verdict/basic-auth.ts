import { getHeaderValues } from '../http/headers.ts';
import type { PageRecord } from '../model/page-record.ts';

/** Returns true if `record` is a 401 response whose authentication schemes include Basic (RFC 7617, section 2). */
export const hasBasicAuthChallenge = (record: PageRecord | null | undefined): boolean =>
  record?.status === 401 &&
  /(?:^|,)\s*basic(?:[\s,]|$)/i.test(getHeaderValues(record.headers, 'www-authenticate').join());
