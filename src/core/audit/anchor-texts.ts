import { splitAnchorTexts } from '../parsers/html/anchor-text.ts';
import type { Audit, AuditedPage } from './audit.ts';

/** Returns the anchor texts that the bot reads for the link at `linkIndex` of `page`, or null if none was recorded. */
export function getLinkAnchorTexts({ site }: Audit, page: AuditedPage, linkIndex: number): string[] | null {
  const entry = site.getAnchorTextEntry(page.id, linkIndex);
  if (!entry) return null;
  const renderedTexts = page.renderState === 'rendered' ? entry.renderedAnchorTexts : undefined;
  return splitAnchorTexts(renderedTexts ?? entry.anchorTexts!);
}

/** Returns the distinct anchor texts of the links from `sourcePage` to `targetUrl`, or null if none was recorded. */
export function getAnchorTexts(audit: Audit, sourcePage: AuditedPage, targetUrl: string): string[] | null {
  if (!audit.site.hasAnchorTexts(sourcePage.id)) return null;
  const expectedId = audit.site.getUrlId(targetUrl);
  const anchorTexts: string[] = [];
  audit.view.forEachLink(sourcePage.id, sourcePage, (targetId, _flags, _count, linkIndex) => {
    if (targetId === expectedId) anchorTexts.push(...getLinkAnchorTexts(audit, sourcePage, linkIndex)!);
  });
  return [...new Set(anchorTexts)];
}
