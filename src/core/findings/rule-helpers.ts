import type { Audit, AuditedPage } from '../audit/audit.ts';
import { EDGE_KIND_BITS } from '../audit/reachability.ts';
import { type AuditedRedirectChain, getRedirectChain } from '../audit/redirect-chain.ts';
import { getSiteOrigins, getSiteSitemaps } from '../audit/site-origins.ts';
import { isSuccess } from '../http/status-codes.ts';
import type { PageRecord } from '../model/page-record.ts';
import { getRobotsFile, type RobotsRecord } from '../model/robots-record.ts';
import type { SitemapNode } from '../model/sitemap-membership.ts';
import type { RobotsFile } from '../parsers/robots/parse-robots.ts';
import type { SitemapProblemKind } from '../parsers/sitemap/sitemap-contents.ts';
import { diagnoseRobots } from '../verdict/robots-diagnostics/diagnose-robots.ts';
import type { Diagnostic } from '../verdict/robots-diagnostics/diagnostic.ts';
import type { RobotsPolicy } from '../verdict/robots-policy.ts';
import type { FindingInstance } from './finding.ts';
import { describeSitemapProblem } from './sitemap-messages.ts';

/** The result of a rule for one page or file: one detail message per problem, or a falsy value if there is none. */
type InstanceDetails = string | readonly string[] | false | null | undefined;

/** Limits the details per URL, because one file or page may have thousands of errors of one kind. */
const MAX_DETAIL_COUNT = 20;

export function createInstances(url: string, details: InstanceDetails): FindingInstance[] {
  if (!details) return [];
  const uniqueDetails = typeof details === 'string' ? [details] : [...new Set(details)];
  const listedDetails =
    uniqueDetails.length > MAX_DETAIL_COUNT
      ? [...uniqueDetails.slice(0, MAX_DETAIL_COUNT), `And ${uniqueDetails.length - MAX_DETAIL_COUNT} more.`]
      : uniqueDetails;
  return listedDetails.map((detail) => ({ url, detail }));
}

/**
 * Calls `getDetails` for each page whose content was fetched: a 2xx response that is neither a firewall challenge nor a
 * redirect.
 */
export const collectPageInstances = (
  audit: Audit,
  getDetails: (page: AuditedPage, record: PageRecord) => InstanceDetails,
): FindingInstance[] =>
  audit.pages.flatMap((page) => {
    const { record, evidence, reason } = page;
    const hasOwnContent = record && isSuccess(record.status) && !evidence.challenge && !evidence.redirect;
    return hasOwnContent && reason !== 'challenged' ? createInstances(page.url, getDetails(page, record)) : [];
  });

/** Calls `getDetails` once for each redirect chain, starting from the URL at which a bot enters the chain. */
export const collectRedirectInstances = (
  audit: Audit,
  getDetails: (redirectChain: AuditedRedirectChain) => InstanceDetails,
): FindingInstance[] =>
  audit.pages.flatMap((page) => {
    if (page.reason !== 'redirect') return [];
    const isChainStart =
      page === audit.start ||
      page.inSitemap ||
      audit.reachability.incomingEdgeBits[page.id] !== EDGE_KIND_BITS.redirect;
    return isChainStart ? createInstances(page.url, getDetails(getRedirectChain(audit, page))) : [];
  });

/**
 * Calls `getDetails` for each robots.txt, or the draft that replaces it, unless the response was a firewall challenge.
 */
export const collectRobotsInstances = (
  audit: Audit,
  getDetails: (record: RobotsRecord, policy: RobotsPolicy) => InstanceDetails,
): FindingInstance[] =>
  getSiteOrigins(audit).flatMap((origin) => {
    const url = `${origin}/robots.txt`;
    const policy = audit.view.getRobotsPolicy(url);
    return policy.record && !policy.record.challenge ? createInstances(url, getDetails(policy.record, policy)) : [];
  });

const diagnosticCache = new WeakMap<RobotsFile, Diagnostic[]>();

/** Returns the errors and warnings in each robots.txt whose kind satisfies `isIncludedKind`. */
export const collectRobotsDiagnostics = (
  audit: Audit,
  isIncludedKind: (kind: Diagnostic['kind']) => boolean,
): FindingInstance[] =>
  collectRobotsInstances(audit, (record) =>
    diagnosticCache
      .getOrInsertComputed(getRobotsFile(record), diagnoseRobots)
      .filter(({ kind, severity }) => severity !== 'info' && isIncludedKind(kind))
      .map(({ line, message, fix }) => `Line ${line}: ${message} ${fix}`),
  );

export const collectSitemapInstances = (
  audit: Audit,
  getDetails: (node: SitemapNode) => InstanceDetails,
): FindingInstance[] => getSiteSitemaps(audit).flatMap((node) => createInstances(node.url, getDetails(node)));

export const getSitemapProblemMessages = ({ record }: SitemapNode, ...kinds: SitemapProblemKind[]): string[] =>
  record?.contents?.problems.filter(({ kind }) => kinds.includes(kind)).map(describeSitemapProblem) ?? [];

/** Returns `firstUrl`, followed by the number of remaining URLs if `urlCount` is greater than 1. */
export const formatFirstUrlWithCount = (firstUrl: string, urlCount: number): string =>
  urlCount > 1 ? `${firstUrl} and ${urlCount - 1} more` : firstUrl;
