import type { Audit, AuditedPage } from '../audit/audit.ts';
import { getRedirectChain } from '../audit/redirect-chain.ts';
import { getPlatformAdvice } from '../verdict/platforms/platform-advice.ts';
import type { AdviceTopic } from '../verdict/platforms/platform-profiles.ts';
import type { FindingInstance } from './finding.ts';
import { canStreamMetadata, isReadInHead } from '../verdict/head-position.ts';

/** The number of instances whose platform is looked up. One site may run several platforms. */
const MAX_SAMPLE_SIZE = 50;

/** Returns the advice on `topic` for the platform of the start page, after its redirects. */
export const getSiteAdvice = (audit: Audit, topic: AdviceTopic): string | null =>
  getPlatformAdvice(getRedirectChain(audit, audit.start).pages.at(-1)!.rawRecord, topic);

/** Returns the distinct sentences that `getAdvice` gives for the pages of `instances`, or null if there is none. */
export function collectPageAdvice(
  audit: Audit,
  instances: readonly FindingInstance[],
  getAdvice: (page: AuditedPage) => string | false | null | undefined,
): string | null {
  const sentences = instances.slice(0, MAX_SAMPLE_SIZE).flatMap(({ url }) => {
    const page = audit.findPageByUrl(url);
    return (page && getAdvice(page)) || [];
  });
  return [...new Set(sentences)].join(' ') || null;
}

const indexablePageCache = new WeakMap<Audit, boolean>();

const hasIndexablePage = (audit: Audit): boolean =>
  indexablePageCache.getOrInsertComputed(audit, () =>
    audit.pages.some(({ index, record }) => index === 'yes' && record?.html),
  );

/** Returns the sentences that name the platform's setting for the noindex tag of `page`, or null. */
export function getNoindexAdvice(audit: Audit, { url, rawRecord, evidence }: AuditedPage): string | null {
  // The settings write tags, so none of them explains an X-Robots-Tag header.
  if (evidence.restrictionSignals.noindex.every(({ origin }) => origin === 'header')) return null;
  const pageAdvice = getPlatformAdvice(rawRecord, 'page-noindex');
  const siteAdvice = getPlatformAdvice(rawRecord, 'site-noindex');
  if (!siteAdvice || hasIndexablePage(audit)) return pageAdvice;
  if (audit.site.settings.mode === 'crawl') return siteAdvice;
  // One page does not show the scope. Most site-wide settings add a nofollow, which per-page settings rarely do.
  const mayBeSiteWide = evidence.nofollow !== null || new URL('/', url).href === url;
  if (!mayBeSiteWide) return pageAdvice;
  return `${pageAdvice ?? ''} If every page has it: ${siteAdvice.replace(/^In/, 'in')}`.trim();
}

/** Returns the advice for a page whose `tagKind` tags were streamed into the body for the audit's bot, or null. */
export function getStreamedMetadataAdvice(
  { view }: Audit,
  { record }: AuditedPage,
  tagKind: 'canonicals' | 'alternates',
): string | null {
  const html = record?.html ?? null;
  const isStreamed =
    canStreamMetadata(html) && html![tagKind].some((tag) => !isReadInHead(tag, html, view.evaluationBot));
  return isStreamed ? getPlatformAdvice(record, 'streamed-metadata') : null;
}

export const getStreamedNotFoundAdvice = ({ rawRecord }: AuditedPage): string | null =>
  rawRecord?.html?.isStreamedNotFound ? getPlatformAdvice(rawRecord, 'streamed-not-found') : null;
