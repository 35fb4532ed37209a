import { getRobotsFile } from '../model/robots-record.ts';
import type { ResourceOutcome, ResourceRecord } from '../model/rendering-record.ts';
import { formatNumberedLine } from '../parsers/robots/parse-robots.ts';
import { isCdnEndpoint } from '../url/cdn-endpoint.ts';
import { removeQuery } from '../url/http-url.ts';
import { normalizeUrlEscapes } from '../url/url-identity.ts';
import type { Audit, AuditedPage } from './audit.ts';

/** In display order. `unobserved`: the bot may get the resource. `ignored`: it is not expected to affect content. */
const RESOURCE_CATEGORIES = ['blocked', 'broken', 'unobserved', 'ignored'] as const;
export type ResourceCategory = (typeof RESOURCE_CATEGORIES)[number];

const CATEGORY_BY_OUTCOME: Record<Exclude<ResourceOutcome, 'loaded'>, ResourceCategory> = {
  'robots-blocked': 'blocked',
  'client-error': 'broken',
  'private-address': 'broken',
  failed: 'unobserved',
  limit: 'unobserved',
  'crawlsight-disallowed': 'unobserved',
  'action-url': 'unobserved',
  method: 'ignored',
  tracker: 'ignored',
};

/** A resource that was blocked or failed, with the pages that request it. */
export interface UnloadedResource extends ResourceRecord {
  category: ResourceCategory;
  /** The number and text of the robots.txt line that blocks the resource, or null. */
  robotsLine: string | null;
  pages: AuditedPage[];
}

/** Applies the audit's robots.txt rules, which may not be those of the render. Returns null if `resource` loads. */
export function evaluateResource({ view }: Audit, resource: ResourceRecord): UnloadedResource | null {
  const { url } = resource;
  const policy = view.getRobotsPolicy(url);
  const { answer, line } = policy.checkAccess(url);
  const isBlocked = answer === 'no' && resource.outcome !== 'tracker';
  const outcome = isBlocked ? 'robots-blocked' : resource.outcome;
  if (outcome === 'loaded' || (outcome === 'robots-blocked' && answer === 'yes')) return null;
  return {
    ...(isBlocked ? { url, type: resource.type, outcome } : resource),
    category: isCdnEndpoint(url) ? 'ignored' : CATEGORY_BY_OUTCOME[outcome],
    robotsLine: isBlocked && line > 0 ? formatNumberedLine(getRobotsFile(policy.record!), line) : null,
    pages: [],
  };
}

/**
 * Returns the resources that `pages` did not get during rendering, grouped by URL and outcome, and sorted by category
 * and page count. The query of a tracker URL is removed, because it differs on every page.
 */
export function findUnloadedResources(audit: Audit, pages: AuditedPage[] = audit.pages): UnloadedResource[] {
  const evaluationCache = new Map<string, UnloadedResource | null>();
  const resourcesByKey = new Map<string, UnloadedResource>();
  const getKey = ({ url, outcome, status }: ResourceRecord): string =>
    `${outcome} ${status} ${normalizeUrlEscapes(url)}`;
  for (const page of pages) {
    if (page.renderState === 'not-applicable') continue;
    for (const record of page.rawRecord!.rendering?.resources ?? []) {
      const resource = record.outcome === 'tracker' ? { ...record, url: removeQuery(record.url) } : record;
      const group = evaluationCache.getOrInsertComputed(getKey(resource), () => {
        const evaluatedResource = evaluateResource(audit, resource);
        return evaluatedResource && resourcesByKey.getOrInsert(getKey(evaluatedResource), evaluatedResource);
      });
      if (group && group.pages.at(-1) !== page) group.pages.push(page);
    }
  }
  const getRank = ({ category }: UnloadedResource): number => RESOURCE_CATEGORIES.indexOf(category);
  return [...resourcesByKey.values()].sort((a, b) => getRank(a) - getRank(b) || b.pages.length - a.pages.length);
}
