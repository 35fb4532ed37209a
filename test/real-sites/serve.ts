// Usage: node test/real-sites/serve.ts NAME
import { startDocsifySite } from './docsify-site.ts';
import { startMediaWikiSite } from './mediawiki-site.ts';
import { startNextSite } from './next-site.ts';
import { startReactRouterSite } from './react-router-site.ts';
import type { RealSite } from './real-site.ts';
import { startWordPressSite } from './wordpress-site.ts';

const STARTERS_BY_NAME = new Map<string, () => Promise<RealSite>>([
  ['docsify-hash', () => startDocsifySite('hash')],
  ['docsify-history', () => startDocsifySite('history')],
  ['react-router', startReactRouterSite],
  ['next', startNextSite],
  ['wordpress', startWordPressSite],
  ['mediawiki', () => startMediaWikiSite('short')],
  ['mediawiki-query', () => startMediaWikiSite('query')],
]);

const startSite = STARTERS_BY_NAME.get(process.argv[2]);
if (!startSite) {
  console.error(`Name a site from: ${[...STARTERS_BY_NAME.keys()].join(' ')}`);
  process.exit(2);
}
const site = await startSite();
console.log(`${site.origin}/`);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, site.close);
