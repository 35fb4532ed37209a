import type { Audit, AuditedPage } from '../audit/audit.ts';
import { evaluateResource, findUnloadedResources, type UnloadedResource } from '../audit/unloaded-resources.ts';
import { describeResourceOutcome } from './rendering-messages.ts';

/** A script, stylesheet or data request that the bot does not get, or that Crawlsight did not get. */
export interface ResourceProblem {
  url: string;
  /** A clause for which the resource is the subject. */
  clause: string;
  /** The robots.txt line that disallows `url` for the bot, or null. */
  robotsLine: string | null;
}

export const RESOURCE_PROBLEMS_TITLE = 'Blocked or failed resources';

function getProblemResources(audit: Audit, page: AuditedPage): UnloadedResource[] {
  const { tabSnapshot } = audit.site;
  if (page.renderState === 'rendered' || page.renderState === 'failed')
    return findUnloadedResources(audit, [page]).filter(({ outcome }) => outcome !== 'tracker');
  if (!page.evidence.tabEvidence.isShellRendered || tabSnapshot!.awaitsRender) return [];
  return tabSnapshot!.resourceUrls.flatMap(
    (url) => evaluateResource(audit, { url, type: 'fetch', outcome: 'loaded' }) ?? [],
  );
}

/** Returns the blocked and failed resources of `page`: those of its render, or else those of the tab's app shell. */
export const getResourceProblems = (audit: Audit, page: AuditedPage): ResourceProblem[] =>
  getProblemResources(audit, page).map((resource) => ({
    url: resource.url,
    clause: describeResourceOutcome(resource),
    robotsLine: resource.robotsLine,
  }));
