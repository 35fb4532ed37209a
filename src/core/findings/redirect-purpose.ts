import type { AuditedPage } from '../audit/audit.ts';
import { getPathAndQuery, getQueryParameters } from '../url/http-url.ts';
import { getPathLanguage, hasHomePath, isTrackingParameter } from '../url/page-variants.ts';
import { createTermSet } from '../url/term-matching.ts';
import { decodeUrlComponent, toUrlPart } from '../url/url-parts.ts';
import type { Verdict } from '../verdict/verdict.ts';
import { isSignInPage, isSignInUrl } from './sign-in-page.ts';

/** The URL parts of endpoints whose purpose is to redirect. */
const REDIRECTOR_TERMS = createTermSet(`random random-page random-post random-article go goto out outbound redirect r
  ref refer aff click track download downloads dl latest current my-language lang language locale set-lang set-language
  set-locale switch-language change-language currency set-currency switch log-out sign-out`);

/** Returns true if a whole path segment, parameter name or parameter value of `url` is in `terms`. */
export const hasUrlTerm = (url: string, terms: ReadonlySet<string>): boolean =>
  decodeUrlComponent(getPathAndQuery(url))
    .split(/[/:?&=]/)
    .some((part) => part !== '' && terms.has(toUrlPart(part).term));

/** Returns true if the redirect chain `pages` starts at an endpoint that exists to redirect, or leads to a sign-in. */
export const isDeliberateRedirect = (pages: AuditedPage[]): boolean =>
  hasUrlTerm(pages[0]!.url.replace(/[?&]ref=[^&]*/, ''), REDIRECTOR_TERMS) ||
  pages.some((page) => isSignInUrl(page.url) || isSignInPage(page, true));

/** Returns true if `page` is the home page of a site or of one of its languages. */
export function isHomePage({ url, record }: Verdict): boolean {
  if (!hasHomePath(url) || !getQueryParameters(url).every(([name]) => isTrackingParameter(name))) return false;
  // A two-letter directory, such as /hr/, is a locale root only if the page declares that language.
  const language = getPathLanguage(url);
  return language === null || record?.html?.lang?.toLowerCase().startsWith(language) === true;
}
