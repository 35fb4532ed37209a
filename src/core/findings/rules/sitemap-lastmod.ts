import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances, formatFirstUrlWithCount } from '../rule-helpers.ts';

/** The tolerance for time zone differences and clock skew. */
const CLOCK_TOLERANCE_MS = 24 * 60 * 60 * 1000;
const MIN_IDENTICAL_DATE_COUNT = 10;

export const sitemapLastmodRule: FindingRule = {
  id: 'sitemap-lastmod',
  severity: 'info',
  title: 'Unreliable sitemap lastmod',
  why: 'Google uses lastmod only where it proves accurate.',
  fix: 'Give the time at which each page last changed, or none.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const crawledAt = audit.pages.reduce((latest, { record }) => Math.max(latest, record?.fetchedAt ?? 0), 0);
    return collectSitemapInstances(audit, ({ record }) => {
      if (!record?.contents) return null;
      const { urls, lastmods } = record.contents;
      const futureDatedUrls =
        crawledAt > 0 ? urls.filter((_, index) => lastmods[index]! > crawledAt + CLOCK_TOLERANCE_MS) : [];
      if (futureDatedUrls.length > 0)
        return `The date lies in the future for ${formatFirstUrlWithCount(futureDatedUrls[0]!, futureDatedUrls.length)}`;
      const [firstLastmod = 0] = lastmods;
      const areAllIdentical =
        firstLastmod > 0 &&
        lastmods.length >= MIN_IDENTICAL_DATE_COUNT &&
        lastmods.every((time) => time === firstLastmod);
      return areAllIdentical && `All ${lastmods.length} URLs have the date ${new Date(firstLastmod).toISOString()}.`;
    });
  },
};
