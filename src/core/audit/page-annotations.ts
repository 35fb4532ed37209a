import { getFormKey } from '../parsers/forms/form-key.ts';
import { isSameUrl, normalizeUrlEscapes, UrlMap } from '../url/url-identity.ts';
import type { Audit, AuditedPage } from './audit.ts';
import { type EvaluatedLink, evaluateLink, evaluatePageLinks, type LinkKind } from './page-links.ts';
import { getPageForms } from './tab-forms.ts';

export type AnnotationKind = LinkKind | 'eligible' | 'ineligible';

export interface ElementAnnotation {
  kind: AnnotationKind;
  reason: string | null;
}

/** The JSON-serializable verdicts for the links and forms in a tab. */
export interface PageAnnotations {
  url: string;
  botName: string;
  /** Entries keyed by `getLinkKey`. */
  links: [string, ElementAnnotation][];
  /** Entries keyed by `getFormKey`. */
  forms: [string, ElementAnnotation][];
}

export const getLinkKey = (url: string, flags: number): string => `${flags} ${normalizeUrlEscapes(url)}`;

/** Returns the explanation for a link that the tab has and `page`, as the bot gets it, lacks. */
export const describeTabOnlyLink = ({ renderState }: AuditedPage): string =>
  renderState === 'rendered'
    ? 'Only in your tab: absent when the page is rendered in isolation'
    : 'Only in your tab: added by a script, or served only to you';

function createLinkAnnotation(
  audit: Audit,
  fetchedLink: EvaluatedLink | undefined,
  url: string,
  flags: number,
): ElementAnnotation {
  const { kind, isFollowed, note } = fetchedLink ?? evaluateLink(audit, audit.start, url, flags);
  if (!fetchedLink && isFollowed) return { kind: 'unknown', reason: describeTabOnlyLink(audit.start) };
  return { kind, reason: kind === 'followed' && flags !== 0 ? 'The HTML also links to it without this rel' : note };
}

/**
 * Returns the annotations for the tab, with the same verdicts as the link and form lists. Self-links are not annotated.
 */
export function createPageAnnotations(audit: Audit): PageAnnotations {
  const { start, site, bot } = audit;
  const fetchedLinks = new UrlMap(evaluatePageLinks(audit, start).map((link) => [link.url, link]));
  return {
    url: start.url,
    botName: bot.name,
    links: (site.tabSnapshot?.renderedDom.links ?? [])
      .filter(({ url }) => !isSameUrl(url, start.url))
      .map(({ url, flags }) => [
        getLinkKey(url, flags),
        createLinkAnnotation(audit, fetchedLinks.get(url), url, flags),
      ]),
    forms: getPageForms(audit).map(({ form, reason, explanation, isTabOnly }) => [
      getFormKey(form),
      {
        kind: reason === 'eligible' ? reason : 'ineligible',
        reason: isTabOnly ? `${explanation} Only in your tab.` : explanation,
      },
    ]),
  };
}
