import type { Site } from '../../model/site.ts';
import { getSitemapAvailability } from '../../model/sitemap-availability.ts';
import { getSitemapLimitReason } from '../../model/sitemap-membership.ts';
import {
  getSitemapFileLimit,
  MAX_REJECTED_SITEMAPS,
  MAX_SITEMAP_TIMEOUTS,
  SITE_MAX_SITEMAP_URLS,
} from '../../parsers/sitemap/sitemap-limits.ts';
import { formatCount } from '../../text/text-format.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { collectSitemapInstances } from '../rule-helpers.ts';
import { describeUnreadSitemap } from '../sitemap-messages.ts';

export function describeSitemapStopReason(site: Site): string {
  const maxFiles = getSitemapFileLimit(site.settings.maxPages);
  const messagesByReason = {
    urls: `A crawl reads sitemaps until it has ${formatCount(SITE_MAX_SITEMAP_URLS, 'URL')}.`,
    rejections: `A firewall or rate limit refused ${formatCount(MAX_REJECTED_SITEMAPS, 'sitemap')} before it.`,
    timeouts: `${formatCount(MAX_SITEMAP_TIMEOUTS, 'sitemap')} before it did not arrive in time.`,
    files: `A crawl of this size reads ${formatCount(maxFiles, 'sitemap')} at most.`,
  };
  const stopReason = getSitemapLimitReason(site, maxFiles);
  return stopReason ? messagesByReason[stopReason] : 'The crawl did not get that far.';
}

export const sitemapNotReadRule: FindingRule = {
  id: 'sitemap-not-read',
  severity: 'info',
  title: 'Sitemap not read',
  why: 'Whether it lists a page is unknown.',
  fix: 'Check the file with “crawlsight sitemap”.',
  source: DOCUMENTATION_URLS.sitemaps,
  findInstances(audit) {
    const { settings, sitemaps } = audit.site;
    const notReachedMessage =
      settings.mode === 'crawl' && sitemaps.size > 0 && `Not reached. ${describeSitemapStopReason(audit.site)}`;
    return collectSitemapInstances(audit, (node) => {
      if (!node.record) return !node.isGuessed && notReachedMessage;
      // The verdict already reports the cause when the client is offline or the robots.txt request had no response.
      if (node.record.failure?.kind === 'offline') return false;
      if (node.isGuessed && audit.view.getRobotsPolicy(node.url).state === 'no-response') return false;
      return getSitemapAvailability(node) === 'unknown' && describeUnreadSitemap(node.record);
    });
  },
};
