/** What a platform has its own setting or convention for. */
export type AdviceTopic =
  | 'site-noindex'
  | 'page-noindex'
  | 'robots-file'
  | 'sitemap'
  | 'broken-link'
  | 'streamed-metadata'
  | 'streamed-not-found';

/** A CMS, plugin or framework. A page is recognized by any one of the patterns. */
export interface PlatformProfile {
  name: string;
  /** Matches an element of `HtmlRecord.generators`. */
  generatorPattern?: RegExp;
  /** Matches a script or stylesheet URL. A URL on the page's own origin is given as a path, which `^\/` selects. */
  resourcePattern?: RegExp;
  /** Matches a stored response header, as `name: value`. */
  headerPattern?: RegExp;
  /** Matches the percent-decoded URLs that the platform links to although they return 404 by design. */
  expected404Pattern?: RegExp;
  /** Clauses that complete "In `name`, …". */
  advice: Partial<Record<AdviceTopic, string>>;
}

export const NEXT_JS_RESOURCE_PATTERN = /\/_next\/static\//;

/** The first profile that matches a page and covers a topic gives the advice, so a plugin precedes its platform. */
export const PLATFORM_PROFILES: readonly PlatformProfile[] = [
  {
    name: 'Next.js',
    resourcePattern: NEXT_JS_RESOURCE_PATTERN,
    advice: {
      'site-noindex': 'check robots in the metadata of the root layout',
      'page-noindex': 'check robots in the metadata of the page and of its layouts',
      'robots-file': 'robots.txt comes from app/robots.ts or public/robots.txt',
      sitemap: 'the sitemap comes from app/sitemap.ts',
      'broken-link': 'add a redirect under redirects in next.config.js',
      'streamed-metadata':
        'a slow generateMetadata is streamed into the body: set htmlLimitedBots: /.*/ in next.config.js to send it in the head',
      'streamed-not-found':
        'notFound() cannot set the status once streaming has begun: call it in a layout above loading.js and every Suspense boundary',
    },
  },
  {
    name: 'Yoast SEO',
    generatorPattern: /^yoast-schema-graph\b/,
    advice: {
      'page-noindex': 'check the Advanced section of the page’s editor, and its content type under Settings',
      'robots-file': 'edit robots.txt under Tools › File editor',
      sitemap: 'the sitemap is /sitemap_index.xml, and is enabled under Settings › Site features',
    },
  },
  {
    name: 'Rank Math',
    generatorPattern: /^rank-math-schema\b/,
    advice: {
      'page-noindex': 'check Robots Meta on the Advanced tab of the page’s editor, and under Titles & Meta',
      'robots-file': 'edit robots.txt under General Settings › Edit robots.txt',
      sitemap: 'the sitemap is /sitemap_index.xml, and is configured under Sitemap Settings',
      'broken-link': 'add a redirect under Redirections',
    },
  },
  {
    name: 'All in One SEO',
    generatorPattern: /^All in One SEO\b/,
    advice: {
      'page-noindex': 'check the robots settings on the Advanced tab of the page’s editor, and under Search Appearance',
      'robots-file': 'edit robots.txt under Tools › Robots.txt Editor',
      sitemap: 'the sitemap is configured under Sitemaps',
    },
  },
  {
    name: 'WordPress',
    generatorPattern: /^WordPress\b/,
    resourcePattern: /^\/(?:[^?]*\/)?wp-(?:content|includes)\//,
    headerPattern: /^link: .*rel="https:\/\/api\.w\.org\/"/,
    advice: {
      'site-noindex': 'clear “Discourage search engines from indexing this site” under Settings › Reading',
      'robots-file':
        'robots.txt is a file in the web root if there is one, and otherwise comes from the robots_txt filter',
      sitemap:
        'the sitemap is /wp-sitemap.xml, unless a plugin replaces it or search engines are discouraged under Settings › Reading',
    },
  },
  {
    name: 'MediaWiki',
    generatorPattern: /^MediaWiki\b/,
    resourcePattern: /^\/(?:[^?]*\/)?load\.php\?.*\bmodules=startup\b/,
    // A red link invites an edit. A special page with a target, such as WhatLinksHere/Title, is 404 if its list is empty.
    expected404Pattern:
      /[?&]redlink=1\b|[/=](?:E?sp[eé][cz][ij]a{1,2}l\p{L}*|Служебная|特別|特殊):[^/?&]+(?:\/|&target=)/iu,
    advice: {
      'site-noindex': 'check $wgDefaultRobotPolicy and $wgNamespaceRobotPolicies in LocalSettings.php',
      'page-noindex':
        'histories, edit forms and special pages are noindex by design; for an article, check __NOINDEX__ and $wgNamespaceRobotPolicies',
      'robots-file': 'robots.txt is a file that you put in the web root',
      sitemap: 'the maintenance script generateSitemap writes the sitemap: run it regularly, with --skip-redirects',
      'broken-link':
        'create the missing page or a redirect; the footer links to About, Privacy policy and Disclaimers even if they do not exist',
    },
  },
  {
    name: 'DokuWiki',
    generatorPattern: /^DokuWiki\b/,
    advice: {
      'site-noindex': 'a page is noindex until indexdelay (five days by default) has passed since its last edit',
      'page-noindex': 'an article is noindex until indexdelay (five days by default) has passed since its last edit',
      'robots-file': 'robots.txt is a file that you put in the web root',
      sitemap: 'set the sitemap option to a number of days, and name doku.php?do=sitemap in robots.txt',
    },
  },
  {
    name: 'Shopify',
    resourcePattern: /^(?:\/cdn\/shop|https:\/\/cdn\.shopify\.com\/s\/files\/[\d/]+)\/t\/\d+\/assets\//,
    advice: {
      'site-noindex': 'look for a robots tag in layout/theme.liquid',
      'page-noindex': 'check the seo.hidden metafield, and look for a robots tag in layout/theme.liquid',
      'robots-file': 'robots.txt comes from the theme’s templates/robots.txt.liquid',
      'broken-link': 'add a redirect under URL redirects',
    },
  },
  {
    name: 'Wix',
    generatorPattern: /^Wix\.com\b/,
    advice: {
      'site-noindex': 'turn on “Let search engines index your site” under SEO Settings',
      'page-noindex': 'check the page’s SEO settings, and those of its page type',
      'robots-file': 'edit robots.txt in the Robots.txt Editor of the SEO tools',
      'broken-link': 'add a redirect in the URL Redirect Manager',
    },
  },
  {
    name: 'Squarespace',
    headerPattern: /^server: Squarespace$/,
    advice: {
      'page-noindex': 'turn off “Hide page from search results” on the SEO tab of the page’s settings',
      'site-noindex':
        'check “Hide page from search results” on the SEO tab of the page’s settings, and Settings › Crawlers',
      'robots-file': 'robots.txt cannot be edited, and Settings › Crawlers decides which crawlers it blocks',
      'broken-link': 'add a redirect under URL Mappings',
    },
  },
  {
    name: 'Webflow',
    generatorPattern: /^Webflow$/,
    resourcePattern: /^https:\/\/[\w.-]+\.website-files\.com\/\w+\/js\/webflow\./,
    advice: {
      'site-noindex': 'look for a robots tag in the custom code of the site settings',
      'page-noindex': 'check “Sitemap indexing” and the custom code in the page’s settings',
      'robots-file':
        'robots.txt is under Site settings › SEO, where “Staging indexing” controls the webflow.io subdomain',
      sitemap: 'the sitemap is configured under Site settings › SEO',
      'broken-link': 'add a 301 redirect under Site settings › Publishing',
    },
  },
  {
    name: 'Drupal',
    generatorPattern: /^Drupal\b/,
    advice: {
      'site-noindex': 'check the Global and Front page defaults of the Metatag module',
      'page-noindex': 'check the Metatag module’s robots settings for the page and its content type',
      'robots-file':
        'robots.txt is a file in the web root, which Composer’s scaffolding overwrites unless you exclude it',
      sitemap: 'a module such as Simple XML Sitemap provides the sitemap',
    },
  },
  {
    name: 'Ghost',
    generatorPattern: /^Ghost \d/,
    advice: {
      'site-noindex': 'look for a robots tag under Settings › Code injection',
      'page-noindex': 'look for a robots tag in the post’s code injection',
      'robots-file': 'robots.txt comes from the theme, or blocks everything while “Make this site private” is on',
      'broken-link': 'add a redirect to redirects.yaml',
    },
  },
  {
    name: 'Joomla',
    generatorPattern: /^Joomla!/,
    advice: {
      'site-noindex': 'check Robots under Global Configuration › Site',
      'page-noindex': 'check Robots in the article and in its menu item',
    },
  },
  {
    name: 'Docusaurus',
    generatorPattern: /^Docusaurus\b/,
    advice: {
      'site-noindex': 'remove noIndex: true from docusaurus.config.js',
      'robots-file': 'robots.txt is static/robots.txt',
    },
  },
];
