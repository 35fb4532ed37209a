import { describeAbsentSitemap, describeSitemapProblem, describeUnreadSitemap } from '../findings/sitemap-messages.ts';
import { getSitemapAvailability } from '../model/sitemap-availability.ts';
import type { SitemapNode } from '../model/sitemap-membership.ts';
import type { SitemapFormat } from '../parsers/sitemap/sitemap-contents.ts';
import { formatCount } from '../text/text-format.ts';
import type { StatusLevel } from './labels.ts';

const SITEMAP_FORMAT_LABELS: Record<SitemapFormat, string> = {
  urlset: 'XML',
  index: 'Index',
  rss: 'RSS',
  atom: 'Atom',
  text: 'Text',
};

export interface SitemapState {
  statusLevel: StatusLevel;
  summary: string;
  /** Sentences that describe the file's problems or the reason that it was not read. */
  messages: string[];
}

/** Returns the display state of one sitemap file. `unreadReason` is the message for a file that was not requested. */
export function getSitemapState(node: SitemapNode, unreadReason: string): SitemapState {
  const { record } = node;
  if (!record) return { statusLevel: 'unknown', summary: 'Not read', messages: [unreadReason] };
  const { contents, finalUrl, url, urlCount } = record;
  const availability = getSitemapAvailability(node);
  if (availability === 'absent')
    return {
      statusLevel: 'skipped',
      summary: 'None here',
      messages: [`No sitemap found: ${describeAbsentSitemap(record)}`],
    };
  if (availability === 'unknown' || !contents) {
    const statusLevel = availability === 'unknown' ? 'unknown' : 'warning';
    return { statusLevel, summary: 'Not read', messages: [describeUnreadSitemap(record)] };
  }
  const { format, childSitemapUrls, problems, isComplete } = contents;
  const messages = problems.map(describeSitemapProblem);
  if (finalUrl && finalUrl !== url) messages.push(`It redirects to ${finalUrl}`);
  if (!format) return { statusLevel: 'warning', summary: 'Not a sitemap', messages };
  const entryCountText =
    format === 'index' ? formatCount(childSitemapUrls.length, 'file') : formatCount(urlCount, 'URL');
  const summary = `${SITEMAP_FORMAT_LABELS[format]}, ${entryCountText}${isComplete ? '' : ', read in part'}`;
  return { statusLevel: problems.length > 0 ? 'warning' : 'good', summary, messages };
}
