// A reference crawler that uses none of Crawlsight's code: it loads each URL in an ordinary tab and reads the DOM.
import type { Browser } from 'puppeteer-core';

export interface TabPage {
  /** The tab's URL if it differs from the requested URL, or null. The other fields then describe that URL. */
  redirectsTo: string | null;
  title: string;
  /** The `content` of each robots meta tag. */
  robots: string[];
  canonical: string | null;
  isCanonicalInBody: boolean;
  /** The absolute URLs of the links, without fragments. */
  links: string[];
}

const TAB_COUNT = 3;

/** Runs in the tab. */
function readDocument(requestedUrl: string): TabPage {
  const removeFragment = (url: string) => url.replace(/#.*/, '');
  const currentUrl = removeFragment(location.href);
  return {
    redirectsTo: currentUrl === requestedUrl ? null : currentUrl,
    title: document.title,
    robots: [...document.querySelectorAll<HTMLMetaElement>('meta[name=robots]')].map(({ content }) => content),
    canonical: document.querySelector<HTMLLinkElement>('link[rel=canonical]')?.href ?? null,
    isCanonicalInBody: document.body.querySelector('link[rel=canonical]') !== null,
    links: [...document.links].map(({ href }) => removeFragment(href)),
  };
}

async function loadPage(browser: Browser, url: string, readySelector: string): Promise<TabPage> {
  // A separate context has its own window, so that the tab is never throttled as a background tab.
  await using context = await browser.createBrowserContext();
  const tab = await context.newPage();
  // The width of Googlebot's smartphone. docsify derives its title from the sidebar only if the sidebar is visible.
  await tab.setViewport({ width: 412, height: 900 });
  await tab.goto(url);
  await tab.waitForSelector(readySelector);
  await tab.waitForNetworkIdle({ idleTime: 300 });
  return await tab.evaluate(readDocument, url);
}

/**
 * Follows the links of `origin` from its home page, and returns the pages by URL. A page is read once it matches
 * `readySelector` and the network is idle.
 */
export async function crawlInTabs(
  browser: Browser,
  origin: string,
  readySelector: string,
): Promise<Map<string, TabPage>> {
  const pagesByUrl = new Map<string, TabPage>();
  const pendingUrls = new Set([`${origin}/`]);
  while (pendingUrls.size > 0) {
    const urls = [...pendingUrls].slice(0, TAB_COUNT);
    await Promise.all(urls.map(async (url) => pagesByUrl.set(url, await loadPage(browser, url, readySelector))));
    for (const url of urls) {
      pendingUrls.delete(url);
      const { redirectsTo, links } = pagesByUrl.get(url)!;
      for (const target of redirectsTo ? [redirectsTo] : links)
        if (target.startsWith(`${origin}/`) && !pagesByUrl.has(target)) pendingUrls.add(target);
    }
  }
  return pagesByUrl;
}
