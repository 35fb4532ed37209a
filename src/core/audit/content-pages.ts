import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { isAppShell } from '../verdict/app-shell.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { isFormResultPage } from './form-reachability.ts';

export interface ContentPage extends AuditedPage {
  record: NonNullable<AuditedPage['record']> & { html: HtmlRecord };
}

/**
 * Returns true if the page is an unrendered app shell. The verdict is insufficient, because a shell has a different `reason` for a
 * bot that runs no scripts.
 */
export const isAppShellPage = ({ record, renderState }: AuditedPage): boolean =>
  record !== null && renderState !== 'rendered' && isAppShell(record.html, record.linkCount);

const isIndexableHtml = (page: AuditedPage): page is ContentPage =>
  page.reason === 'indexable' && Boolean(page.record?.html) && !isAppShellPage(page);

const contentPageCache = new WeakMap<Audit, ContentPage[]>();

/** Returns the indexable HTML pages in audit order, excluding app shells, soft 404s and form results. */
export const getContentPages = (audit: Audit): ContentPage[] =>
  contentPageCache.getOrInsertComputed(audit, () =>
    audit.pages.filter(isIndexableHtml).filter((page) => !isFormResultPage(audit, page)),
  );
