import { expect, test } from 'vitest';
import { type DocumentLoad, getArrivalHops, type TabRedirect } from '../../../../src/core/model/tab-arrival.ts';

const toTestUrl = (path: string) => `https://a.test${path}`;
const createRedirect = (
  requestId: string,
  sourcePath: string,
  targetPath: string,
  receivedAt: number,
  status: number | null = 301,
) => ({
  tabId: 1,
  requestId,
  url: toTestUrl(sourcePath),
  target: toTestUrl(targetPath),
  status,
  isUserInitiated: true,
  receivedAt,
});
const DOCUMENT_LOAD: DocumentLoad = {
  url: toTestUrl('/new'),
  startedAt: 50_000,
  parsedAt: 51_000,
  redirectCount: 0,
  clientRedirect: null,
};
const REFRESH_LOAD = {
  ...DOCUMENT_LOAD,
  clientRedirect: { url: toTestUrl('/r'), refreshSeconds: 0, isPathHidden: false },
};

test.each<[string, TabRedirect[], DocumentLoad | null, string[]]>([
  [
    'a chain of this load',
    [createRedirect('1', '/a', '/b', 50_100), createRedirect('1', '/b', '/new', 50_200)],
    DOCUMENT_LOAD,
    ['/a', '/b'],
  ],
  ['a redirect of an earlier load', [createRedirect('1', '/a', '/new', 40_000)], DOCUMENT_LOAD, []],
  ['a redirect of a later load', [createRedirect('1', '/a', '/new', 60_000)], DOCUMENT_LOAD, []],
  [
    'a chain that went on elsewhere',
    [createRedirect('1', '/a', '/new', 50_100), createRedirect('1', '/new', '/c', 50_200)],
    DOCUMENT_LOAD,
    [],
  ],
  ['a redirect by the browser', [createRedirect('1', '/a', '/new', 50_100, null)], DOCUMENT_LOAD, []],
  ['a redirect just before a refresh', [createRedirect('1', '/a', '/r', 49_000)], REFRESH_LOAD, ['/a', '/r']],
  ['a redirect long before a refresh', [createRedirect('1', '/a', '/r', 9000)], REFRESH_LOAD, ['/r']],
  ['an unreadable tab', [createRedirect('1', '/a', '/new', 1000)], null, ['/a']],
  [
    'an unreadable tab that was redirected elsewhere since',
    [createRedirect('1', '/a', '/new', 1000), createRedirect('2', '/b', '/c', 2000)],
    null,
    [],
  ],
])('lists the redirect hops for %s', (_name, redirects, load, expected) => {
  expect(getArrivalHops(toTestUrl('/new'), redirects, load).map(({ url }) => url)).toEqual(expected.map(toTestUrl));
});
