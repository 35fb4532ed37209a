import { containsTerm, splitIdentifierWords } from '../url/term-matching.ts';
import { BARE_FORM_PROSE_LENGTH, hasPasswordField, SIGN_IN_TERMS } from '../verdict/placeholder-page.ts';
import type { Verdict } from '../verdict/verdict.ts';

/**
 * Returns true if `url` is an OAuth or SAML request, or if an entire path segment or subdomain label is a sign-in term.
 * `/blog/how-to-log-in` does not match.
 */
export function isSignInUrl(url: string): boolean {
  const { hostname, pathname, searchParams } = new URL(url);
  const segments = [...hostname.split('.').slice(0, -2), ...pathname.replace(/\.\w+$/, '').split('/')];
  return (
    segments.some((segment) => segment !== '' && SIGN_IN_TERMS.has(splitIdentifierWords(segment).join(''))) ||
    searchParams.has('SAMLRequest') ||
    (searchParams.has('client_id') && searchParams.has('redirect_uri'))
  );
}

/**
 * Returns true if the page is a sign-in page. A password field alone is insufficient, because many public pages include
 * one.
 */
export function isSignInPage({ url, record }: Verdict, isRedirectTarget: boolean): boolean {
  const html = record?.html;
  if (!html || !hasPasswordField(html)) return false;
  const hasSignInHeading = [html.title, html.h1].some((text) =>
    containsTerm(splitIdentifierWords(text ?? ''), SIGN_IN_TERMS),
  );
  return hasSignInHeading || isSignInUrl(url) || (isRedirectTarget && html.proseLength < BARE_FORM_PROSE_LENGTH);
}
