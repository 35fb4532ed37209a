// Regenerates the PNG icons from public/icons/icon.svg. Usage: `npm run icons`.
import { readFile } from 'node:fs/promises';
import { launch } from 'puppeteer-core';
import manifest from '../manifest.json' with { type: 'json' };
import { BROWSER_FLAGS } from '../src/node/browser/browser-flags.ts';
import { getBrowser } from '../src/node/browser/get-browser.ts';
import { LOOPBACK_ONLY_FLAG } from '../test/browser/harness.ts';

await using browser = await launch({
  executablePath: await getBrowser(),
  args: [...BROWSER_FLAGS, LOOPBACK_ONLY_FLAG],
});
const page = await browser.newPage();
await page.setContent(
  `<style>body { margin: 0 } svg { display: block }</style>${await readFile('public/icons/icon.svg', 'utf8')}`,
);
for (const [size, path] of Object.entries(manifest.icons)) {
  await page.setViewport({ width: Number(size), height: Number(size) });
  await page.screenshot({ path: `public/${path}`, omitBackground: true });
}
