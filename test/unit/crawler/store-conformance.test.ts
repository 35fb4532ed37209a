import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createFileStore, openRunFile } from '../../../src/api/run-files.ts';
import { createRun } from '../../../src/core/model/run.ts';
import { createSettings } from '../../../src/core/model/settings.ts';
import { Site } from '../../../src/core/model/site.ts';
import { decompressTextBlocks } from '../../../src/core/model/stored-text.ts';
import { executeCrawl } from '../../../src/crawler/jobs/crawl.ts';
import { createRunStore, readRun } from '../../../src/extension/storage/runs.ts';
import { getAllStoredTexts } from '../../../src/extension/storage/texts.ts';
import { createSqliteStore } from '../../../src/node/database/sqlite-store.ts';
import { writeOutputFile } from '../../../src/node/output-file.ts';
import {
  createPageResponse,
  createRedirectResponse,
  createTextResponse,
  createUrlsetResponse,
  renderLinks,
} from '../../sites/responses.ts';
import { FAKE_WEB_ORIGIN } from './fake-web.ts';
import { createRenderingWeb, createShell, PROSE } from './render/fake-renderer.ts';
import 'fake-indexeddb/auto';

/** Each function opens a store for `parsedRun`, and returns it with a function that closes it and reads it back. */
const STORE_FACTORIES = {
  memory(parsedRun, path) {
    const store = createFileStore(parsedRun, path, { writeFile: writeOutputFile, warn() {} });
    return { store, readBack: () => store.saveRun().then(() => openRunFile(path)) };
  },
  IndexedDB: ({ run }) => ({
    store: createRunStore(0),
    readBack: async () => ({ ...(await readRun(run.id)), texts: new Map(await getAllStoredTexts(run.id)) }),
  }),
  SQLite(parsedRun, path) {
    const store = createSqliteStore(path, parsedRun);
    return { store, readBack: () => (store[Symbol.dispose](), openRunFile(path, true)) };
  },
};

const createWeb = () =>
  createRenderingWeb(
    {
      '/robots.txt': createTextResponse('User-agent: *\nDisallow: /private'),
      '/sitemap.xml': createUrlsetResponse([`${FAKE_WEB_ORIGIN}/orphan`]),
      '/': createPageResponse(renderLinks('/app', '/old', '/private', '/gone', '/чай', 'https://other.example/')),
      '/app': createShell(),
      '/old': createRedirectResponse('/new'),
      '/gone': { status: 404 },
      '*': createPageResponse('<p>Tea</p><a rel="nofollow" href="/">Home</a>'),
    },
    () => ({ body: PROSE + renderLinks('/rendered') }),
  );

const getSiteRecords = (site: Site) => ({
  urls: site.urls,
  pages: Array.from(site.pages, ([id, record]) => [id, record, site.getLinks(id)]),
  robots: site.robots,
  sitemaps: site.sitemaps,
  siteChecks: site.siteChecks,
  resolvedStart: site.resolvedStart,
});

describe.each(Object.entries(STORE_FACTORIES))('the %s store', (_, openStore) => {
  /** Runs one crawl session for each of `sessions`, which are changes to the settings, and reads the store back. */
  async function crawlAndReadBack(...sessions: object[]) {
    await using directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-store-'));
    const web = createWeb();
    const run = createRun(
      crypto.randomUUID(),
      createSettings('crawl', `${FAKE_WEB_ORIGIN}/`, { pace: 'owner' }),
      web.clock.now(),
    );
    const site = new Site(run.settings);
    const { store, readBack } = openStore({ run, site, batches: [], texts: new Map() }, join(directory.path, 'run'));
    for (const changes of sessions) {
      Object.assign(run.settings, changes);
      await executeCrawl(run, site, { ...web, store }, { signal: new AbortController().signal });
    }
    const stored = await readBack();
    expect(getSiteRecords(stored.site)).toEqual(getSiteRecords(site));
    expect(stored.run).toMatchObject(run);
    return stored;
  }

  test('returns every record of a crawl, in order', async () => {
    const { site, texts } = await crawlAndReadBack({ siteChecks: true });
    expect([site.pages.size, texts.size]).toEqual([8, 6]);
  });

  test('holds the stop reason and the queued URLs of a partial crawl', async () => {
    const { run, site } = await crawlAndReadBack({ maxPages: 2 });
    expect(run.stopReason).toEqual({ cause: 'budget' });
    expect(site.urls).toContain(`${FAKE_WEB_ORIGIN}/gone`);
  });

  test('replaces the record, links and text of a page that is fetched again', async () => {
    const { site, texts } = await crawlAndReadBack({ render: 'never' }, { render: 'always' });
    const id = site.getUrlId(`${FAKE_WEB_ORIGIN}/app`);
    expect(site.getLinks(id)).toMatchObject([{ source: 'rendered' }]);
    expect((await decompressTextBlocks(texts.get(id)))[0].text).toBe('Teas');
  });
});
