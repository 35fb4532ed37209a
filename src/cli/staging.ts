import type { Audit } from '../core/audit/audit.ts';
import { getRedirectChain } from '../core/audit/redirect-chain.ts';
import { requiresCredentials } from '../core/model/credentials.ts';
import { getAccessNotes } from '../core/presentation/staging-notes.ts';
import { getOrigin } from '../core/url/http-url.ts';
import { hasBasicAuthChallenge } from '../core/verdict/basic-auth.ts';
import { printLine, printWarning } from './terminal.ts';
import { BASIC_AUTH_HINT } from './user-info.ts';

/** Returns notes on the staging settings that affected the report. */
function getStagingNotes({ site: { settings, robots } }: Audit): string[] {
  const origin = getOrigin(settings.startUrl);
  return [
    ...(robots.get(origin)?.isDraft ? [`A draft robots.txt was used in place of the one that ${origin} serves.`] : []),
    ...(settings.productionOrigin
      ? [`${origin} was treated as ${settings.productionOrigin}, which got no request.`]
      : []),
    ...getAccessNotes(settings),
  ];
}

/** Returns hints for a site that requires a password, or whose start URL redirects outside the staging origin. */
function getStagingHints(audit: Audit): string[] {
  const { startUrl, mode, basicAuth, robotsDraft, productionOrigin } = audit.site.settings;
  const { pages, end } = getRedirectChain(audit, audit.start);
  const finalPage = pages.at(-1)!;
  const unauthorizedPage = (mode === 'list' ? audit.pages : [finalPage]).find(({ record }) =>
    hasBasicAuthChallenge(record),
  );
  const hints =
    unauthorizedPage && !basicAuth
      ? [`${getOrigin(unauthorizedPage.url)} asks for a password. ${BASIC_AUTH_HINT}`]
      : [];
  if (mode === 'list') return hints;
  if (
    (requiresCredentials(audit.site.settings) || robotsDraft !== null) &&
    getOrigin(finalPage.url) !== getOrigin(startUrl)
  ) {
    hints.push(
      `A password, header or draft is for ${getOrigin(startUrl)} alone. To use it where the start leads, start at ${finalPage.url}`,
    );
  }
  if (productionOrigin && end === 'loop')
    hints.push('If the start redirects to production, that shows here as a loop.');
  return hints;
}

/**
 * Prints the staging notes with a text report, or to standard error if `isJsonOutput` is set. Hints always go to
 * standard error.
 */
export function printStagingNotes(audit: Audit, isJsonOutput: boolean | undefined): void {
  const notes = getStagingNotes(audit);
  if (notes.length > 0) (isJsonOutput ? printWarning : printLine)(`${isJsonOutput ? '' : '\n'}${notes.join(' ')}`);
  for (const hint of getStagingHints(audit)) printWarning(hint);
}
