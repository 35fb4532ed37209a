import { expect, test } from 'vitest';
import { getClickPath, getLinkGraph } from '../../../../src/core/audit/link-graph.ts';
import { getLinkValueLookup } from '../../../../src/core/audit/link-value.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../../sites/responses.ts';
import { crawlFakeWeb, createFakeWeb, FAKE_WEB_ORIGIN } from '../../crawler/fake-web.ts';

const createNofollowLink = (href) => `<a rel="nofollow" href="${href}">x</a>`;
const { audit, findPage } = await crawlFakeWeb(
  createFakeWeb({
    '/': createPageResponse(
      createNofollowLink('/a') + renderLinks('/', '/a', '/b', '/old') + createNofollowLink('/hub'),
    ),
    '/a': createPageResponse(renderLinks('/hub')),
    '/b': createPageResponse(renderLinks('/hub')),
    '/old': createRedirectResponse('/new'),
    '/new': createPageResponse(renderLinks('/deep', '/hub')),
    '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/lost`]),
    '*': createPageResponse(),
  }),
);
const getPagePath = ({ url }) => url.slice(FAKE_WEB_ORIGIN.length);

test('counts each source page once, as followed if any of its links is followed', () => {
  const listInlinks = (targetPath) =>
    getLinkGraph(audit)
      .getInlinks(findPage(targetPath).id)
      .map(({ sourcePage, isFollowed }) => `${getPagePath(sourcePage)} ${isFollowed}`);
  expect(listInlinks('/a')).toEqual(['/ true']);
  expect(listInlinks('/hub')).toEqual(['/ false', '/a true', '/b true', '/new true']);
  expect(getLinkGraph(audit).countInlinks(findPage('/').id)).toBe(0);
});

test('the click path includes redirects and is empty for an orphan page', () => {
  expect(getClickPath(audit, findPage('/deep')).map(getPagePath)).toEqual(['/', '/old', '/new', '/deep']);
  expect(getClickPath(audit, findPage('/lost'))).toEqual([]);
});

test('link value is highest for the page with the most inlinks and propagates through a redirect', () => {
  const getLinkValue = (path) => getLinkValueLookup(audit)(findPage(path).id);
  expect([getLinkValue('/hub'), getLinkValue('/lost')]).toEqual([100, 0]);
  expect(getLinkValue('/new')).toBeGreaterThan(getLinkValue('/a'));
});
