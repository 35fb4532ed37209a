import type { Credentials, Settings } from '../../core/model/settings.ts';
import type { Site } from '../../core/model/site.ts';
import type { SitemapRecord } from '../../core/model/sitemap-record.ts';
import { getResolvedSettings, toStagingUrl } from '../../core/model/staging.ts';
import type { HtmlLink, HtmlRecord } from '../../core/parsers/html/html-record.ts';
import type { SitemapContents } from '../../core/parsers/sitemap/sitemap-contents.ts';
import { getRegistrableDomain } from '../../core/url/domain.ts';
import { getHostWithoutWww, getOrigin } from '../../core/url/http-url.ts';
import { getUserAgentHeaders } from '../../core/verdict/bots/user-agents.ts';
import type { HttpRequest, HttpResult, Transport } from '../ports.ts';
import type { FetchedPage } from './parse-page-response.ts';

/** Returns the bare host of `url` without a trailing dot, which does not change the server that it identifies. */
const getCanonicalHost = (url: string): string => getHostWithoutWww(url).replace(/\.(?=:|$)/, '');

/** Returns true if `url` is on the production host, under any scheme, with or without `www`. */
export const isProductionUrl = ({ startUrl, productionOrigin }: Settings, url: string): boolean =>
  productionOrigin !== null &&
  getOrigin(url) !== getOrigin(startUrl) &&
  getCanonicalHost(url) === getCanonicalHost(`${productionOrigin}/`);

/** Returns the headers that carry the parts of `credentials` that `settings` call for. */
const getCredentialHeaders = (settings: Settings, credentials: Credentials | null): Record<string, string> => ({
  ...(settings.hasCustomHeaders && credentials?.headers),
  ...(settings.basicAuth &&
    credentials?.user !== undefined && {
      authorization: `Basic ${new TextEncoder().encode(`${credentials.user}:${credentials.password}`).toBase64()}`,
    }),
});

/** Returns the headers that a run adds to requests to `origin`. Only the start URL's origin gets `credentials`. */
export const getRunHeaders = (
  settings: Settings,
  credentials: Credentials | null,
  origin: string,
): Record<string, string> => ({
  ...getUserAgentHeaders(settings),
  ...(origin === getOrigin(settings.startUrl) && getCredentialHeaders(settings, credentials)),
});

/**
 * Wraps `transport` to send `credentials` only to the start URL's origin, and to block requests to the production host
 * under any scheme, with or without `www`. Calls `onRejected` if the Basic auth credentials are rejected.
 */
export function createStagingTransport(
  transport: Transport,
  settings: Settings,
  credentials: Credentials | null,
  onRejected: () => void,
): Transport {
  const { startUrl, productionOrigin } = settings;
  if (!productionOrigin && !credentials) return transport;
  const origin = getOrigin(startUrl);
  const credentialHeaders = getCredentialHeaders(settings, credentials);
  const sendAuthorizedRequest = (request: HttpRequest): Promise<HttpResult> =>
    transport.get({ ...request, headers: { ...request.headers, ...credentialHeaders } });
  const isUnauthorized = (result: HttpResult): boolean => 'status' in result && result.status === 401;
  let rejectionCheck: Promise<boolean> | undefined;
  return {
    async get(request) {
      if (getOrigin(request.url) !== origin) {
        return isProductionUrl(settings, request.url)
          ? { failure: { kind: 'production', detail: '' } }
          : transport.get(request);
      }
      const result = await sendAuthorizedRequest(request);
      if (!settings.basicAuth || !credentials || !isUnauthorized(result)) return result;
      // A directory may have its own password, so the credentials count as rejected only if the start URL also returns
      // 401.
      rejectionCheck ??=
        request.url === startUrl
          ? Promise.resolve(true)
          : sendAuthorizedRequest({ ...request, url: startUrl, postBody: undefined, getMaxBodyBytes: () => 0 }).then(
              isUnauthorized,
            );
      if (await rejectionCheck) onRejected();
      return result;
    },
  };
}

/**
 * Returns the settings for mapping production URLs to staging. Until the start URL is resolved, `hopUrl` is used as the
 * resolved start URL if it is in the same domain.
 */
export const getStagingSettingsForHop = (site: Site, hopUrl: string): Settings =>
  site.resolvedStart || getRegistrableDomain(hopUrl) !== getRegistrableDomain(site.settings.startUrl)
    ? getResolvedSettings(site)
    : getResolvedSettings(site, hopUrl);

function mapReferencesToStaging(settings: Settings, references: { url: string | null }[]): void {
  for (const reference of references) reference.url &&= toStagingUrl(settings, reference.url);
}

/** Rewrites the production URLs in a parsed document to the staging origin, in place. Quoted tags are not changed. */
export function mapDocumentToStaging(settings: Settings, html: HtmlRecord, links: HtmlLink[]): void {
  if (!settings.productionOrigin) return;
  mapReferencesToStaging(settings, [...links, ...html.canonicals, ...html.alternates, ...html.refreshes]);
  mapReferencesToStaging(settings, html.uncrawlableLinks ?? []);
  html.baseUrl = toStagingUrl(settings, html.baseUrl);
  html.resourceUrls = html.resourceUrls.map((url) => toStagingUrl(settings, url));
  for (const form of html.forms) {
    form.action &&= toStagingUrl(settings, form.action);
    for (const field of form.fields) field.formAction &&= toStagingUrl(settings, field.formAction);
  }
}

/** Rewrites the production URLs in `page` to the staging origin, in place. Raw headers are not changed. */
export function mapPageToStaging(settings: Settings, page: FetchedPage): FetchedPage {
  if (!settings.productionOrigin) return page;
  const { record, links } = page;
  const { html, headerCanonicals, headerAlternates, headerRefresh } = record;
  mapReferencesToStaging(settings, [
    ...headerCanonicals,
    ...headerAlternates,
    ...(headerRefresh ? [headerRefresh] : []),
  ]);
  record.location &&= toStagingUrl(settings, record.location);
  if (html) mapDocumentToStaging(settings, html, links);
  return page;
}

export function mapSitemapToStaging(settings: Settings, record: SitemapRecord): SitemapRecord {
  if (!settings.productionOrigin || !record.contents) return record;
  const mapUrl = (url: string): string => toStagingUrl(settings, url);
  const { urls, childSitemapUrls, alternates } = record.contents;
  const mappedContents: Partial<SitemapContents> = {
    urls: urls.map(mapUrl),
    childSitemapUrls: childSitemapUrls.map(mapUrl),
    alternates: alternates.map(([entryIndex, code, url]): [number, string, string] => [entryIndex, code, mapUrl(url)]),
  };
  return { ...record, contents: { ...record.contents, ...mappedContents } };
}
