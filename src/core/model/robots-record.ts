import type { Challenge } from '../http/challenge.ts';
import type { RequestFailure } from '../http/request-failure.ts';
import { type ByteString, encodeByteString } from '../parsers/robots/byte-string.ts';
import { parseRobots, type RobotsFile } from '../parsers/robots/parse-robots.ts';

/** The JSON-serializable result of requesting an origin's robots.txt. */
export interface RobotsRecord {
  origin: string;
  /** The redirect target URLs, in order. */
  redirects: string[];
  /**
   * The status of the last response, or null if there was no response. It is 3xx if a redirect had no valid target or
   * the chain was too long.
   */
  status: number | null;
  failure: RequestFailure | null;
  /** Set if a firewall or rate limiter responded in place of the site. */
  challenge: Challenge | null;
  mediaType: string | null;
  /** Empty unless the status is 2xx. */
  body: ByteString;
  /**
   * True if the server has a loopback or private IP address, in which case the site may reference other private
   * addresses.
   */
  isLocal: boolean;
  fetchedAt: number;
  /** Set if `body` is the user's draft rather than the live robots.txt. */
  isDraft?: true;
}

const parsedFileCache = new WeakMap<RobotsRecord, RobotsFile>();

export const getRobotsFile = (record: RobotsRecord): RobotsFile =>
  parsedFileCache.getOrInsertComputed(record, () => parseRobots(record.body));

/** Creates the record that would result if `origin` served `text` as its robots.txt. */
export const createDraftRobotsRecord = (origin: string, text: string): RobotsRecord => ({
  origin,
  redirects: [],
  status: 200,
  failure: null,
  challenge: null,
  mediaType: 'text/plain',
  body: encodeByteString(text),
  isLocal: false,
  fetchedAt: 0,
  isDraft: true,
});
