import type { PageRecord } from '../../model/page-record.ts';
import { getOrigin } from '../../url/http-url.ts';
import { type AdviceTopic, PLATFORM_PROFILES, type PlatformProfile } from './platform-profiles.ts';
import { decodeUrlComponent } from '../../url/url-parts.ts';

function isServedByPlatform({ url, headers, html }: PageRecord, profile: PlatformProfile): boolean {
  const origin = getOrigin(url);
  const removeOwnOrigin = (resourceUrl: string): string =>
    resourceUrl.startsWith(`${origin}/`) ? resourceUrl.slice(origin.length) : resourceUrl;
  return Boolean(
    html?.generators?.some((generator) => profile.generatorPattern?.test(generator)) ||
    html?.resourceUrls.some((resourceUrl) => profile.resourcePattern?.test(removeOwnOrigin(resourceUrl))) ||
    headers.some(([name, value]) => profile.headerPattern?.test(`${name}: ${value}`)),
  );
}

/** Returns a sentence that names the setting for `topic` in the platform that served `record`, or null. */
export function getPlatformAdvice(record: PageRecord | null | undefined, topic: AdviceTopic): string | null {
  const profile = record && PLATFORM_PROFILES.find((item) => item.advice[topic] && isServedByPlatform(record, item));
  return profile ? `In ${profile.name}, ${profile.advice[topic]}.` : null;
}

/** Returns true if the platform that served `sourceRecord` links to `targetUrl` by design although it returns 404. */
export const isExpected404Link = (sourceRecord: PageRecord, targetUrl: string): boolean =>
  PLATFORM_PROFILES.some(
    (profile) =>
      profile.expected404Pattern?.test(decodeUrlComponent(targetUrl)) && isServedByPlatform(sourceRecord, profile),
  );
