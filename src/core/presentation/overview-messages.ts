import type { Audit } from '../audit/audit.ts';
import { getLinkGraph } from '../audit/link-graph.ts';
import type { CauseGroup } from '../findings/cause-groups.ts';
import type { Finding } from '../findings/finding.ts';
import type { AppliedMute } from '../findings/mutes.ts';
import { addThousandsSeparators, formatCount, shortenUrl } from '../text/text-format.ts';
import { getOrigin, removeQuery } from '../url/http-url.ts';
import type { StatusLevel } from './labels.ts';

/** Findings that are fixed on the pages that link to their URLs. */
const LINK_FINDING_IDS = new Set(['broken-link', 'link-to-redirect']);
/** Findings that list one example URL for each URL pattern. */
const PATTERN_FINDING_IDS = new Set(['crawl-waste', 'crawl-trap']);
/** A fault on this share of at least `MIN_TEMPLATE_PAGE_COUNT` pages is attributed to a template. */
const TEMPLATE_SHARE = 0.8;
const MIN_TEMPLATE_PAGE_COUNT = 5;

/** Returns the longest path prefix of `urls` that ends in a slash, or null if that is the root. */
function findCommonDirectory(urls: string[]): string | null {
  let directory = removeQuery(urls[0]!).replace(/[^/]*$/, '');
  const root = `${getOrigin(directory)}/`;
  for (const url of urls) {
    while (directory !== root && !url.startsWith(directory)) directory = directory.replace(/[^/]*\/$/, '');
  }
  return directory === root ? null : directory;
}

/** Returns where `finding` occurs, such as "12 URLs under /blog/". It contains text from the site. */
export function describeFindingScope(audit: Audit, { id, instances }: Finding): string {
  if (PATTERN_FINDING_IDS.has(id)) return formatCount(instances.length, 'URL pattern');
  const urls = [...new Set(instances.map(({ url }) => url))];
  const formatUrl = (url: string): string => shortenUrl(url, audit.view.resolvedStartUrl);
  const htmlPageCount = audit.pages.filter(({ record }) => record?.html).length;
  const isSiteWide = (pageCount: number): boolean =>
    pageCount >= Math.max(MIN_TEMPLATE_PAGE_COUNT, TEMPLATE_SHARE * htmlPageCount);
  const subject = urls.length === 1 ? formatUrl(urls[0]!) : formatCount(urls.length, 'URL');
  if (LINK_FINDING_IDS.has(id)) {
    const countInlinks = (url: string): number => getLinkGraph(audit).countInlinks(audit.site.getUrlId(url) ?? -1);
    const templateCount = urls.filter((url) => isSiteWide(countInlinks(url))).length;
    const countLabel = templateCount === urls.length ? '' : `${addThousandsSeparators(templateCount)} `;
    if (templateCount > 0) return `${subject}, ${countLabel}linked from nearly every page`;
  } else if (isSiteWide(urls.filter((url) => audit.findPageByUrl(url)?.record?.html).length)) {
    return `${subject}: likely one template or setting`;
  }
  const directory = urls.length > 1 && findCommonDirectory(urls);
  return directory ? `${subject} under ${formatUrl(directory)}` : subject;
}

/** Returns true if `group` needs action. A note does not. */
export const isActionable = ({ finding }: CauseGroup): boolean => finding.severity !== 'info';

/** Returns the sentence that opens a report. It claims health only for the pages that were crawled. */
export function describeSiteHealth(
  audit: Audit,
  groups: CauseGroup[],
  mutes: readonly AppliedMute[] = [],
): { headline: string; statusLevel: StatusLevel } {
  const { bot, pages, site, isCrawlComplete } = audit;
  const indexableCount = pages.filter(({ index }) => index === 'yes').length;
  const issueCount = groups.filter(isActionable).length;
  const indexClause = `${bot.name} can index ${formatCount(indexableCount, 'page')}`;
  if (issueCount > 0) {
    const statusLevel = groups.some(({ finding }) => finding.severity === 'error') ? 'error' : 'warning';
    const verb = issueCount === 1 ? 'needs' : 'need';
    return { headline: `${indexClause}, and ${formatCount(issueCount, 'issue')} ${verb} attention.`, statusLevel };
  }
  if (indexableCount === 0)
    return { headline: `No page is known to be indexable for ${bot.name}.`, statusLevel: 'unknown' };
  const coverage = isCrawlComplete ? '' : ` in the ${formatCount(site.pages.size, 'URL')} crawled so far`;
  const exception = mutes.length > 0 ? ', apart from any that are muted' : '';
  return { headline: `${indexClause}, and no error or warning was found${coverage}${exception}.`, statusLevel: 'good' };
}
