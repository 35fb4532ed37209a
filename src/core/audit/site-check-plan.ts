import { MAX_EXTERNAL_TARGET_COUNT, type SiteCheck, type SiteCheckKind } from '../model/site-check-record.ts';
import { getHost, getHostname, getOrigin, getPathAndQuery, normalizeUrl } from '../url/http-url.ts';
import { toggleTrailingSlash } from '../url/page-variants.ts';
import { isPrivateHost } from '../url/private-address.ts';
import { UrlMap } from '../url/url-identity.ts';
import { getAlternatesByPage } from './alternates.ts';
import type { Audit } from './audit.ts';
import { getContentPages } from './content-pages.ts';

/** Constant, so that runs can be compared and the request is recognizable in a server log. */
const MISSING_PAGE_SEGMENT = 'crawlsight-check-no-such-page';
const IP_ADDRESS_PATTERN = /^\[|^[\d.]+$/;
/** Matches a path below the root that has neither a file extension nor a query. */
const EXTENSIONLESS_PATH_PATTERN = /^[^?]*\/[^/.?]+\/?$/;

/** Returns `url` under the other scheme, with `www` toggled, and with both changes. `domain` is its registrable domain. */
export function getOriginVariantUrls(url: string, domain: string): string[] {
  const [host, hostname] = [getHost(url), getHostname(url)];
  if (IP_ADDRESS_PATTERN.test(hostname) || isPrivateHost(hostname)) return [];
  const otherHosts = host.startsWith('www.') ? [host.slice('www.'.length)] : hostname === domain ? [`www.${host}`] : [];
  // One port serves one scheme.
  const protocols = host === hostname ? ['https:', 'http:'] : [new URL(url).protocol];
  return [host, ...otherHosts]
    .flatMap((variantHost) =>
      protocols.flatMap((protocol) => normalizeUrl(`${protocol}//${variantHost}${getPathAndQuery(url)}`) ?? []),
    )
    .filter((variantUrl) => variantUrl !== url);
}

/** Returns a check for each out-of-scope URL that a canonical, or the hreflang set of an indexable page, references. */
export function getExternalTargetChecks(audit: Audit): SiteCheck[] {
  const checksByUrl = new UrlMap<SiteCheck>();
  const addCheck = (kind: SiteCheckKind, url: string, sourceUrl: string): void => {
    if (!audit.view.isInScope(url) && !audit.findPageByUrl(url) && !checksByUrl.has(url))
      checksByUrl.set(url, { kind, url, sourceUrl });
  };
  for (const { url, reason, evidence } of audit.pages)
    if (reason === 'canonicalised') addCheck('canonical-target', evidence.canonical!.url, url);
  for (const [url, targets] of getAlternatesByPage(audit)) {
    if (audit.findPageByUrl(url)?.reason !== 'indexable') continue;
    for (const targetUrl of targets.keys()) addCheck('hreflang-target', targetUrl, url);
  }
  return [...checksByUrl.values()];
}

/** Sorts `checks` round-robin by host, so that a limited number of them covers as many hosts as possible. */
const interleaveByHost = (checks: SiteCheck[]): SiteCheck[] =>
  [...Map.groupBy(checks, ({ url }) => getHost(url)).values()]
    .flatMap((hostChecks) => hostChecks.map((check, index) => ({ check, index })))
    .sort((first, second) => first.index - second.index)
    .map(({ check }) => check);

/** Returns the site checks of a crawl that are not stored yet. */
export function getPendingSiteChecks(audit: Audit): SiteCheck[] {
  const { resolvedStart, settings, siteChecks } = audit.site;
  // A site that gave no usable response gets no further requests.
  if (!resolvedStart || !audit.pages.some(({ record, evidence }) => record?.html && !evidence.challenge)) return [];
  const sourceUrl = resolvedStart.url;
  const originVariantUrls = getOriginVariantUrls(sourceUrl, resolvedStart.domain);
  const missingPageUrl = normalizeUrl(`${settings.scope === 'folder' ? '' : '/'}${MISSING_PAGE_SEGMENT}`, sourceUrl)!;
  const slashPage = getContentPages(audit).find(
    ({ url }) => getOrigin(url) === getOrigin(sourceUrl) && EXTENSIONLESS_PATH_PATTERN.test(getPathAndQuery(url)),
  );
  const externalChecks = getExternalTargetChecks(audit);
  const selectPending = (kind: SiteCheckKind, checks: Omit<SiteCheck, 'kind'>[], maxCount: number): SiteCheck[] =>
    checks
      .filter(({ url }) => !siteChecks.some((stored) => stored.kind === kind && stored.url === url))
      .slice(0, Math.max(0, maxCount - siteChecks.filter((stored) => stored.kind === kind).length))
      .map((check) => ({ ...check, kind }));
  return [
    ...selectPending('missing-page', [{ url: missingPageUrl, sourceUrl }], 1),
    ...selectPending(
      'origin-variant',
      originVariantUrls.map((url) => ({ url, sourceUrl })),
      Infinity,
    ),
    ...selectPending(
      'slash-variant',
      slashPage ? [{ url: toggleTrailingSlash(slashPage.url), sourceUrl: slashPage.url }] : [],
      1,
    ),
    ...(['canonical-target', 'hreflang-target'] as const).flatMap((kind) =>
      selectPending(
        kind,
        interleaveByHost(externalChecks.filter((check) => check.kind === kind)),
        MAX_EXTERNAL_TARGET_COUNT,
      ),
    ),
  ];
}
