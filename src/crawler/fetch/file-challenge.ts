import type { Challenge } from '../../core/http/challenge.ts';
import { isHtmlContent } from '../../core/http/content-type.ts';
import { detectHeaderChallenge } from '../../core/http/firewall-headers.ts';
import { getContentType } from '../../core/http/headers.ts';
import { MAX_CHALLENGE_SIZE } from '../../core/parsers/html/challenge-page.ts';
import { parseHtmlBytes } from '../../core/parsers/html/parse-html.ts';
import type { HttpResponse, HttpResult } from '../ports.ts';

/** Returns the firewall challenge received instead of the robots.txt or sitemap at `url`, or null. */
export function findFileChallenge(url: string, response: HttpResponse & HttpResult): Challenge | null {
  const { status, headers, body, userAgentChallenge } = response;
  if (userAgentChallenge) return userAgentChallenge;
  const headerChallenge = detectHeaderChallenge(status, headers);
  const contentType = getContentType(headers);
  if (headerChallenge || body.length > MAX_CHALLENGE_SIZE || !isHtmlContent(contentType, body)) return headerChallenge;
  return parseHtmlBytes(body, url, contentType).record.challenge ?? null;
}
