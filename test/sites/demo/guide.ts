import { createShopPage, renderParagraphs } from './layout.ts';

/** A link on the home page, and the expected `reason` of its target in a crawl by Googlebot's rules. */
type GuideExample = [path: string, reason: string, label: string, explanation: string, rel?: string];

const sections: Record<string, GuideExample[]> = {
  'Start here': [
    ['/teas/assam', 'indexable', 'A sound page', 'Allowed, in the sitemap, and its own canonical.'],
    ['/trade/prices', 'robots-blocked', 'Blocked by robots.txt', 'The popup quotes the line that decides.'],
    ['/trade/samples', 'robots-blocked', 'A hidden noindex', 'It is behind a Disallow, so no crawler reads it.'],
    ['/delivery', 'indexable', 'Three languages', 'Translations that name each other by hreflang.'],
  ],
  'Kept out of the index': [
    ['/thank-you', 'noindex', 'Noindex in a tag', 'The usual way to stay out of search results.'],
    ['/packing-slip', 'noindex', 'Noindex in a header', 'Nothing in the page source gives it away.'],
    ['/teas/lapsang', 'noindex', 'Noindex from a script', 'Only a crawler that renders the page sees it.'],
    ['/offers/winter', 'expired', 'Expired', 'Its unavailable_after date has passed.'],
    ['/teas?kind=green', 'canonicalised', 'Canonicalised', 'A filtered list that asks to be indexed as the full one.'],
  ],
  'Meant to be kept out, and not': [
    ['/drafts/chai', 'indexable', 'A misspelt directive', 'It says no-index, which is not a directive.'],
    ['/drafts/matcha', 'indexable', 'Curly quotes', 'A tag pasted from a word processor does nothing.'],
  ],
  'Broken, or hard to read': [
    ['/teas/oolong', 'client-error', 'Not found', 'A link to a page that returns 404.'],
    ['/gift-cards', 'server-error', 'Server error', 'This page returns 500.'],
    ['/wholesale-stock', 'challenged', 'Behind a firewall', 'You get the page, and a crawler gets a challenge.'],
    ['/opening-hours', 'no-response', 'No response', 'The server hangs up on crawlers.'],
    ['/blend', 'indexable', 'An app shell', 'Empty until its script has run. See Scripts in the popup.'],
  ],
  Forms: [
    ['/teas', 'indexable', 'A search and a filter', 'A polite crawler could fill in both.'],
    [
      '/archive',
      'indexable',
      'Pages behind a form',
      'No link leads to its nine harvests. Probe the form to find them.',
    ],
    ['/members', 'indexable', 'A sign-in form', 'It posts a password, so it is left alone.'],
    ['/newsletter', 'indexable', 'A newsletter form', 'It asks for personal data, so it is left alone.'],
  ],
  'Best seen in a crawl': [
    ['/shop', 'redirect', 'A permanent redirect', 'One hop to the list of teas.'],
    ['/sale', 'redirect', 'A temporary redirect', 'Its source may stay listed.'],
    ['/catalogue.php', 'redirect', 'A redirect chain', 'Two hops where one would do.'],
    ['/basket?add-to-cart=assam', 'not-fetched', 'A link that acts', 'It would fill a basket, so it is not requested.'],
    ['/prize-draw', 'not-fetched', 'A nofollow link', 'Seen, and not followed.', 'nofollow'],
    ['/stock-check', 'no-content', 'No content', 'It returns 204, so your browser stays here.'],
  ],
};

export const guideExamples = Object.values(sections)
  .flat()
  .map(([path, reason]) => ({ path, reason }));

const renderCard = ([path, , label, explanation, rel]: GuideExample) =>
  `<li><a href="${path}"${rel ? ` rel="${rel}"` : ''}>${label}</a><p>${explanation}</p></li>`;

export const guidePage = createShopPage({
  title: 'A tea shop with something wrong on every shelf',
  body: [
    renderParagraphs(
      'Open any page below and <strong>click the Crawlsight icon</strong> in the toolbar to see what a crawler makes of it.',
      'Then preview the site’s reach from this page: the crawl also finds a page that only the sitemap knows about.',
    ),
    ...Object.entries(sections).map(
      ([heading, sectionExamples]) =>
        `<h2>${heading}</h2>\n<ul class="cards">\n${sectionExamples.map(renderCard).join('\n')}\n</ul>`,
    ),
  ].join('\n'),
});
