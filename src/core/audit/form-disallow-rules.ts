import { getOrigin, removeQuery } from '../url/http-url.ts';
import { isSameUrl } from '../url/url-identity.ts';
import type { Audit } from './audit.ts';
import { buildProbeUrl, getProbeInputs } from './probe/probe-inputs.ts';
import { escapeWildcards } from './robots-suggestion/disallow-patterns.ts';
import { type RobotsSuggestion, suggestRobotsRules } from './robots-suggestion/suggest-robots-rules.ts';
import type { SiteForm } from './site-forms.ts';

const MARKER_VALUE = 'crawlsight-marker';

export interface UnboundedForm {
  /** The indexable result URLs that have a value for the text box. */
  indexableUrls: string[];
  /** Untested Disallow patterns that match the URLs with the text box's parameter, but no other URL on the form's path. */
  disallowPatterns: string[];
}

/**
 * Returns the indexable result URLs of a form's text box and patterns that disallow them, or null if none was fetched.
 */
export function detectUnboundedForm(
  { pages, site, view }: Audit,
  { form, action, reason }: SiteForm,
): UnboundedForm | null {
  const textInputs = reason === 'eligible' ? getProbeInputs(form, 0).filter(({ kind }) => kind === 'text') : [];
  if (textInputs.length === 0) return null;
  const discardedUrls = site.probeSteps
    .flatMap((step) => (step.kind === 'submission' && step.isIndexable && !site.isFetched(step.url) ? [step.url] : []))
    .filter((url) => view.getRobotsPolicy(url).checkAccess(url).answer === 'yes');
  const indexablePageUrls = pages.filter(({ index }) => index === 'yes').map(({ url }) => url);
  const resultUrls = [...new Set([...indexablePageUrls, ...discardedUrls])].filter((url) =>
    isSameUrl(removeQuery(url), action),
  );
  for (const { name } of textInputs) {
    const indexableUrls = resultUrls.filter((url) => new URL(url).searchParams.get(name));
    const markerUrl = buildProbeUrl(form, { [name]: MARKER_VALUE });
    const parameterPrefix = markerUrl && new RegExp(`[?&]([^?&=]*=)${MARKER_VALUE}`).exec(markerUrl)?.[1];
    if (indexableUrls.length === 0 || !parameterPrefix) continue;
    const path = escapeWildcards(new URL(action).pathname);
    // "?*q=" would also match "?faq=". A field that precedes the text box may or may not be submitted.
    const firstParameterFlags = [markerUrl, ...indexableUrls].map((url) =>
      url.startsWith(`${action}?${parameterPrefix}`),
    );
    const hasPrecedingField =
      form.fields.findIndex((field) => field.name === name) > form.fields.findIndex((field) => field.name);
    const disallowPatterns = [
      ...(firstParameterFlags.includes(true) ? [`${path}?${escapeWildcards(parameterPrefix)}`] : []),
      ...(firstParameterFlags.includes(false) || hasPrecedingField
        ? [`${path}?*&${escapeWildcards(parameterPrefix)}`]
        : []),
    ];
    return { indexableUrls, disallowPatterns };
  }
  return null;
}

/** Returns the rules that disallow the results of a form, unless they would cut off another page. */
export const suggestFormRules = (audit: Audit, { indexableUrls, disallowPatterns }: UnboundedForm): RobotsSuggestion =>
  suggestRobotsRules(audit, indexableUrls, {
    origin: getOrigin(indexableUrls[0]!),
    preferredPatterns: [disallowPatterns],
    shouldDerivePatterns: false,
  });
