import type { Audit, AuditedPage } from './audit.ts';

/** The pages that the audit's bot would render, by render state. All are empty if the bot runs no scripts. */
interface RenderCoverage {
  renderedPages: AuditedPage[];
  /** The pages whose render produced no DOM. */
  failedPages: AuditedPage[];
  /** The pages that have no rendering, or only one under other robots.txt rules. */
  unrenderedPages: AuditedPage[];
  /** The number of fetched pages that have scripts, whether or not the bot would render them. */
  scriptPageCount: number;
}

const coverageCache = new WeakMap<Audit, RenderCoverage>();

export const getRenderCoverage = (audit: Audit): RenderCoverage =>
  coverageCache.getOrInsertComputed(audit, ({ pages }) => ({
    renderedPages: pages.filter(({ renderState }) => renderState === 'rendered'),
    failedPages: pages.filter(({ renderState }) => renderState === 'failed'),
    unrenderedPages: pages.filter(({ renderState }) => renderState === 'not-rendered' || renderState === 'other-rules'),
    scriptPageCount: pages.filter(({ rawRecord }) => rawRecord?.html?.scriptCount).length,
  }));
