import type { RobotsRecord } from '../../model/robots-record.ts';
import { decodeByteString } from '../../parsers/robots/byte-string.ts';

/** Returns the live robots.txt as editor text, with LF line endings. The text is empty if the site serves no file. */
export const getLiveRobotsText = ({ body }: RobotsRecord): string => decodeByteString(body).replace(/\r\n?/g, '\n');

/** Returns true if the site responded, with or without a file, and the response was not a firewall challenge. */
export const hasSiteResponse = ({ status, challenge }: RobotsRecord): boolean => status !== null && challenge === null;
