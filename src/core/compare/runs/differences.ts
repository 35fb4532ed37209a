import { isSuccess } from '../../http/status-codes.ts';
import type { HtmlRecord } from '../../parsers/html/html-record.ts';
import { normalizeUrlEscapes } from '../../url/url-identity.ts';
import type { Verdict } from '../../verdict/verdict.ts';

export type DifferenceAspect = 'status' | 'redirect' | 'canonical' | 'directives' | 'title' | 'description' | 'text';

/**
 * One changed aspect of a page. Null means that the value is absent. Page texts are stored separately, so both values
 * are null for the `text` aspect.
 */
export interface PageDifference {
  aspect: DifferenceAspect;
  before: string | null;
  after: string | null;
}

/** A page and the function that maps the URLs of its run to comparison keys. */
export type ComparisonSide = [page: Verdict, getComparisonKey: (url: string) => string];

const formatSortedSet = (values: string[]): string | null => [...new Set(values)].sort().join(', ') || null;

function formatCanonicals([{ evidence }, getComparisonKey]: ComparisonSide): string | null {
  const canonicalTags = evidence.canonical ? [evidence.canonical] : evidence.canonicals;
  return formatSortedSet(canonicalTags.flatMap(({ url }) => (url ? [normalizeUrlEscapes(getComparisonKey(url))] : [])));
}

const formatDirectives = ([{ evidence }]: ComparisonSide): string | null =>
  formatSortedSet(evidence.signals.map(({ name, value }) => (value ? `${name}: ${value}` : name)));

const getRedirectTargetKey = ([{ evidence }, getComparisonKey]: ComparisonSide): string | null =>
  evidence.redirect?.targetUrl ? normalizeUrlEscapes(getComparisonKey(evidence.redirect.targetUrl)) : null;

const formatStatus = ([{ record }]: ComparisonSide): string | null => record?.status?.toString() ?? null;

const hasContent = ({ record, evidence }: Verdict): boolean => isSuccess(record?.status ?? null) && !evidence.challenge;

/**
 * Returns the differences between two responses. If either has no content, as with an error page, only the status and
 * the redirect target are compared.
 */
export function findPageDifferences(beforeSide: ComparisonSide, afterSide: ComparisonSide): PageDifference[] {
  const [[beforePage], [afterPage]] = [beforeSide, afterSide];
  if (!beforePage.record || !afterPage.record) return [];
  const compareAspect = (
    aspect: DifferenceAspect,
    getValue: (side: ComparisonSide) => string | null,
  ): PageDifference[] => {
    const [before, after] = [getValue(beforeSide), getValue(afterSide)];
    return before === after ? [] : [{ aspect, before, after }];
  };
  const differences = [...compareAspect('status', formatStatus), ...compareAspect('redirect', getRedirectTargetKey)];
  if (!hasContent(beforePage) || !hasContent(afterPage)) return differences;
  differences.push(...compareAspect('canonical', formatCanonicals), ...compareAspect('directives', formatDirectives));
  // If only one run rendered the page, the raw HTML is the only reading that both have.
  const hasSameReading = (beforePage.renderState === 'rendered') === (afterPage.renderState === 'rendered');
  const getHtml = ({ record, rawRecord }: Verdict): HtmlRecord | null => (hasSameReading ? record : rawRecord)!.html;
  for (const aspect of ['title', 'description'] as const)
    differences.push(...compareAspect(aspect, ([page]) => getHtml(page)?.[aspect] || null));
  if (getHtml(beforePage)?.textHash !== getHtml(afterPage)?.textHash)
    differences.push({ aspect: 'text', before: null, after: null });
  return differences;
}

export const hasVerdictChanged = (before: Verdict, after: Verdict): boolean =>
  before.reason !== after.reason || before.index !== after.index || before.follow !== after.follow;
