import { mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse as parseCsv } from 'csv-parse/sync';
import { XMLValidator } from 'fast-xml-parser';
import { Parser } from 'htmlparser2';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  buildUnsafeSitemap,
  CONTROL_CHARACTER_PATTERN,
  INJECTED_LINE_PATTERN,
  serveUnsafeTextSite,
  UNSAFE_ROBOTS_TXT,
  UNSAFE_TEXT,
} from '../../sites/unsafe-text.ts';
import { runCli } from './run-cli.ts';

const site = await serveUnsafeTextSite();
const directory = await mkdtempDisposable(join(tmpdir(), 'crawlsight-'));
const getTempPath = (name: string) => join(directory.path, name);
const readSavedFile = (name: string) => readFile(getTempPath(name), 'utf8');
const CRAWL_ARGS = ['crawl', site.origin, '--pace', 'owner', '--probe-forms', '--max-submissions', '10'];
const LIST_ARGS = ['list', getTempPath('list.txt'), '--pace', 'owner'];

beforeAll(async () => {
  await writeFile(getTempPath('robots.txt'), UNSAFE_ROBOTS_TXT);
  await writeFile(getTempPath('sitemap.xml'), buildUnsafeSitemap(site.origin));
  const rows = ['/', '/moved', '/header', '/type'].map((path) => site.origin + path);
  await writeFile(getTempPath('list.txt'), [...rows, '=1+1\u202eRLO', 'javascript:m'].join('\n'));
  const saveArgs = ['html', 'csv', 'json', 'markdown', 'run'].flatMap((id) => [`--save-${id}`, getTempPath(id)]);
  expect(await runCli([...CRAWL_ARGS, ...saveArgs])).toMatchObject({ status: 0 });
  const completeCrawlArgs = ['crawl', site.origin, '--pace', 'owner', '--save-sitemap', getTempPath('sitemap')];
  expect(await runCli(completeCrawlArgs)).toMatchObject({ status: 0 });
  expect(await runCli([...LIST_ARGS, '--save-csv', getTempPath('rows')])).toMatchObject({ status: 0 });
}, 60_000);
afterAll(() => Promise.all([site.close(), directory.remove()]));

function expectEscapedOutput(text: string): void {
  expect(text).not.toMatch(CONTROL_CHARACTER_PATTERN);
  expect(text).not.toMatch(INJECTED_LINE_PATTERN);
}

test.for(
  Object.entries({
    check: ['check', site.origin],
    'check of a noindex': ['check', `${site.origin}/noindex`],
    'check of a blocked page': ['check', `${site.origin}/shut`],
    'check of a redirect': ['check', `${site.origin}/moved`],
    'check --json': ['check', site.origin, '--json'],
    crawl: CRAWL_ARGS,
    report: ['report', getTempPath('run')],
    list: LIST_ARGS,
    robots: ['robots', getTempPath('robots.txt'), '--bot', 'googlebot'],
    sitemap: ['sitemap', getTempPath('sitemap.xml')],
  }),
)('%s escapes control characters in text from the site', { timeout: 60_000 }, async ([, args]) => {
  const { stdout, stderr } = await runCli(args, args[0] === 'robots' ? `/a\n/${UNSAFE_TEXT}` : '');
  expect(stdout + stderr).toContain('RLO');
  expectEscapedOutput(stdout + stderr);
});

test('the JSON export preserves the original title', async () => {
  const json = await readSavedFile('json');
  expectEscapedOutput(json);
  expect(JSON.parse(json).pages[0].title).toBe(`${UNSAFE_TEXT} Planted line`);
});

test.for(['csv', 'rows'])(
  'no cell of %s is a formula, with either a comma or a semicolon as separator',
  async (name) => {
    const csv = (await readSavedFile(name)).replaceAll('\r\n', '\n');
    expectEscapedOutput(csv);
    const cells = [...parseCsv(csv, { bom: true }).flat(), ...csv.split(';').slice(1)];
    expect(cells.filter((cell) => /^"*[=+@-]/.test(cell))).toEqual([]);
  },
);

test('the HTML report contains no injected element, and only HTTP(S) and fragment links', async () => {
  const html = await readSavedFile('html');
  expectEscapedOutput(html.replaceAll(/\nPlanted line/g, ' '));
  const attributes: Record<string, string>[] = [];
  new Parser({ onopentag: (_, tagAttributes) => attributes.push(tagAttributes) }).end(html);
  expect(html).toContain('&lt;img class=planted');
  expect(attributes.filter((tagAttributes) => tagAttributes.class === 'planted' || tagAttributes.src)).toEqual([]);
  expect(attributes.filter(({ href }) => href && !/^(?:https?:\/\/|#)/.test(href))).toEqual([]);
});

test('the Markdown export contains text from the site only in code spans', async () => {
  const markdown = await readSavedFile('markdown');
  expectEscapedOutput(markdown);
  expect(markdown).toContain('planted');
  expect(markdown.replaceAll(/(?<![\\`])(`+)(?!`).*?(?<!`)\1(?!`)/g, '')).not.toMatch(/planted|javascript:/i);
});

test('the sitemap export is well-formed XML', async () => {
  const sitemap = await readSavedFile('sitemap');
  expectEscapedOutput(sitemap);
  expect(sitemap).toContain('planted');
  expect(XMLValidator.validate(sitemap)).toBe(true);
});
