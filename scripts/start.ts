// Usage: `npm start [-- URL]`
import packageJson from '../package.json' with { type: 'json' };
import { formatManualInstallSteps, hasDisplay } from '../src/node/browser/display.ts';
import { getExtensionDirectory } from '../src/node/browser/extension-directory.ts';
import { startDemoSite } from '../test/sites/demo/demo-site.ts';
import { installAndBuildProject, runNode, runScriptMain } from './project.ts';

/** Crawls are stored by origin, so a fixed port lets the next run find the previous crawls. */
const DEMO_PORT = 4680;

const runCrawlsight = (...args: string[]) => runNode(packageJson.bin.crawlsight, args);

async function runTerminalAudit(...args: string[]): Promise<void> {
  console.log('There is no display to open a browser on, so here is the audit as text.\n');
  await runCrawlsight(...args);
  console.log(`\n${formatManualInstallSteps(getExtensionDirectory())}`);
}

async function showDemo(): Promise<void> {
  await using demoSite = await startDemoSite(DEMO_PORT).catch(() => startDemoSite());
  const homeUrl = `${demoSite.origin}/`;
  console.log(`The demo site is at ${homeUrl} while this command runs.`);
  await (hasDisplay() ? runCrawlsight('open', homeUrl) : runTerminalAudit('crawl', homeUrl, '--pace', 'owner'));
}

await runScriptMain(async () => {
  installAndBuildProject();
  // Imported late, because it needs the installed packages.
  if (hasDisplay()) await (await import('./install-browser.ts')).ensureBrowser();
  const args = process.argv.slice(2);
  if (args.length === 0) await showDemo();
  else await (hasDisplay() ? runCrawlsight('open', ...args) : runTerminalAudit('check', ...args));
});
