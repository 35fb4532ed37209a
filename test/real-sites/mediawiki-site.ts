import { mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { copyInstalledSite, createPhpSite, type PhpSite, runPhp, startPhpServer } from './php-site.ts';
import { createParagraph, PLANT_NAMES } from './sample-text.ts';

const PACKAGE_DIRECTORY = '/usr/share/mediawiki';
const CATEGORIES = ['Annuals', 'Perennials', 'Shrubs', 'Herbs'];
const PLANT_TITLES = PLANT_NAMES.slice(0, 40);

/** The titles that each article links to: a tree with four children for each node, and a link back to the first plant. */
export const LINKED_TITLES_BY_TITLE = new Map(
  ['Main Page', ...PLANT_TITLES].map((title, index) => [
    title,
    [...PLANT_TITLES.slice(index * 4, index * 4 + 4), ...(index > 1 ? [PLANT_TITLES[0]] : [])],
  ]),
);

export interface MediaWikiSite extends PhpSite {
  getArticleUrl: (title: string) => string;
  /** Creates or replaces a page, and regenerates the sitemap. Like an old edit, it is not listed in recent changes. */
  editPage: (title: string, wikitext: string) => Promise<void>;
}

const getScriptPath = (name: string) => join(PACKAGE_DIRECTORY, 'maintenance', `${name}.php`);

function createWikitext(title: string, index: number): string {
  const links = LINKED_TITLES_BY_TITLE.get(title)!.map((linkedTitle) => `* [[${linkedTitle}]]`);
  return [
    createParagraph(title),
    '== Cultivation ==',
    createParagraph(`${title} cultivation`),
    '== See also ==',
    ...links,
    index > 0 ? `[[Category:${CATEGORIES[index % CATEGORIES.length]}]]` : '',
  ].join('\n');
}

async function installMediaWiki(directory: string): Promise<void> {
  await symlink(PACKAGE_DIRECTORY, join(directory, 'w'));
  // The installer creates the databases. Its generated settings hold absolute paths, and are discarded.
  const scratchDirectory = join(directory, '.scratch');
  await mkdir(scratchDirectory);
  const databaseOptions = ['--dbtype=sqlite', '--dbname=wiki', `--dbpath=${join(directory, '.database')}`];
  const siteOptions = [`--confpath=${scratchDirectory}`, `--pass=${crypto.randomUUID()}`, 'Plant wiki', 'Gardener'];
  await runPhp([getScriptPath('install'), ...databaseOptions, ...siteOptions], {
    MW_CONFIG_FILE: join(scratchDirectory, 'LocalSettings.php'),
  });

  const pages = [
    ...[...LINKED_TITLES_BY_TITLE.keys()].map((title, index) => [title, createWikitext(title, index)]),
    ...CATEGORIES.map((name) => [`Category:${name}`, createParagraph(name, 3)]),
  ];
  for (const [title, wikitext] of pages) await writeFile(join(scratchDirectory, `${title}.txt`), wikitext);
  const paths = pages.map(([title]) => join(scratchDirectory, `${title}.txt`));
  const environment = { MW_CONFIG_FILE: join(directory, 'LocalSettings.php') };
  await runPhp([getScriptPath('importTextFiles'), '--overwrite', '--rc', '--user=Gardener', ...paths], environment);
  await runPhp([getScriptPath('runJobs')], environment);
  await rm(scratchDirectory, { recursive: true });
}

/**
 * Serves Debian's MediaWiki on SQLite, with 41 articles, four categories and the sitemap of `generateSitemap.php`. An
 * article is at `/wiki/Apple` if `urlStyle` is `short`, and otherwise at `/w/index.php?title=Apple`.
 */
export async function startMediaWikiSite(urlStyle: 'short' | 'query'): Promise<MediaWikiSite> {
  await using stack = new AsyncDisposableStack();
  const directory = await copyInstalledSite(stack, 'mediawiki-app', installMediaWiki);
  const articlePath = urlStyle === 'short' ? '/wiki/$1' : '/w/index.php?title=$1';
  const environment = { MW_CONFIG_FILE: join(directory, 'LocalSettings.php'), ARTICLE_PATH: articlePath };
  const origin = await startPhpServer(stack, directory, environment);

  const runScript = (name: string, args: string[], input?: string) =>
    runPhp([getScriptPath(name), ...args], { ...environment, SITE_ORIGIN: origin }, input);
  const generateSitemap = () =>
    runScript('generateSitemap', [`--fspath=${directory}`, '--urlpath=/', '--identifier=wiki', '--skip-redirects']);
  await generateSitemap();
  await writeFile(
    join(directory, 'robots.txt'),
    `User-agent: *\nDisallow:\n\nSitemap: ${origin}/sitemap-index-wiki.xml\n`,
  );
  return {
    ...createPhpSite(stack, origin, directory),
    getArticleUrl: (title) => origin + articlePath.replace('$1', title.replaceAll(' ', '_')),
    async editPage(title, wikitext) {
      await runScript('edit', ['--user=Gardener', '--no-rc', title], wikitext);
      await generateSitemap();
    },
  };
}
