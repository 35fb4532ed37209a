import { getOrigin, getPathAndQuery } from '../url/http-url.ts';
import type { Settings } from './settings.ts';
import type { Site } from './site.ts';

/**
 * Returns the settings of a staging crawl with `startUrl` set to the resolved start URL, whose origin represents
 * production. Returns other settings unchanged.
 */
export const getResolvedSettings = ({ settings, resolvedStart }: Site, startUrl = resolvedStart?.url): Settings =>
  startUrl && settings.productionOrigin !== null && settings.mode !== 'list' ? { ...settings, startUrl } : settings;

const removeWww = (origin: string): string => origin.replace('//www.', '//');

/**
 * Maps a `url` on the production origin, with or without `www`, to the crawled origin. Returns any other `url`
 * unchanged.
 */
export const toStagingUrl = ({ productionOrigin, startUrl }: Settings, url: string): string =>
  productionOrigin !== null && removeWww(getOrigin(url)) === removeWww(productionOrigin)
    ? getOrigin(startUrl) + getPathAndQuery(url)
    : url;
