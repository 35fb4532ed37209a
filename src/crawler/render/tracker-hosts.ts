import entities from 'third-party-web/dist/entities-httparchive-nostats.json' with { type: 'json' };
import { getRegistrableDomain } from '../../core/url/domain.ts';
import { getHostname } from '../../core/url/http-url.ts';

/** Tag managers are not included, because they can set robots tags. */
const TRACKER_CATEGORIES = ['ad', 'analytics'];

let isTrackerByPattern: Map<string, boolean> | undefined;

/** Returns true if `url` is on a third party's advertising or analytics host. The most specific pattern decides. */
export function isTrackerUrl(url: string, pageUrl: string): boolean {
  if (getRegistrableDomain(url) === getRegistrableDomain(pageUrl)) return false;
  const patterns = (isTrackerByPattern ??= new Map(
    entities.flatMap(({ category, domains }) =>
      domains.map((pattern) => [pattern, TRACKER_CATEGORIES.includes(category)]),
    ),
  ));
  const labels = getHostname(url).split('.');
  const candidates = [labels.join('.'), ...labels.map((_, index) => `*.${labels.slice(index).join('.')}`)];
  return patterns.get(candidates.find((pattern) => patterns.has(pattern)) ?? '') === true;
}
