import {
  buildCanonicalTag,
  buildLinksHtml,
  buildMetaTag,
  buildPageHtml,
  buildUrlsetXml,
  resolveSiteUrl,
  type SiteSpec,
} from '../../site-builder.ts';
import { createTopicPage } from './crawl-cases.ts';
import type { RuleCases } from './rule-cases.ts';

const FORM_HTML = '<form action="/find"><input type="search" name="q"></form>';
const RESULT_PATH = '/find?q=tea';
const baseProbeStep = { key: 'search', links: [], texts: [] };
const formRecord = {
  action: resolveSiteUrl('/find'),
  method: 'get' as const,
  charset: 'utf-8',
  nofollow: false,
  offset: 0,
  fields: [{ type: 'search', name: 'q', value: '', label: '' }],
};

const createLinkedResultSite = (head: string): SiteSpec => ({
  pages: { '/': createTopicPage('home', FORM_HTML + buildLinksHtml(RESULT_PATH)), [RESULT_PATH]: buildPageHtml(head) },
});
const createProbedSite = (homeLinks = '', sitemapPaths = ['/']): SiteSpec => ({
  pages: {
    '/': createTopicPage('home', FORM_HTML + homeLinks),
    [RESULT_PATH]: buildPageHtml('', buildLinksHtml('/record')),
    '/record': createTopicPage('record'),
  },
  sitemaps: { '/sitemap.xml': buildUrlsetXml(...sitemapPaths) },
  probeSteps: [
    {
      ...baseProbeStep,
      kind: 'opening',
      pageUrl: resolveSiteUrl('/'),
      form: formRecord,
      seedKeywords: [],
      startedAt: 0,
    },
    {
      ...baseProbeStep,
      kind: 'submission',
      url: resolveSiteUrl(RESULT_PATH),
      overrides: { q: 'tea' },
      isSuccessful: true,
      newLinks: [],
      dependentOptions: {},
      storedUrls: [resolveSiteUrl(RESULT_PATH)],
    },
  ],
});

export const FORM_CASES: Record<string, RuleCases> = {
  'form-endless-urls': {
    positiveCases: [
      [createLinkedResultSite(''), RESULT_PATH, 'is indexable'],
      [createProbedSite(), RESULT_PATH, 'is indexable'],
    ],
    negativeCases: [
      { pages: { '/': createTopicPage('home', FORM_HTML) } },
      createLinkedResultSite(buildMetaTag('noindex')),
      createLinkedResultSite(buildCanonicalTag('/')),
      { ...createLinkedResultSite(''), robots: 'User-agent: *\nDisallow: /find?q=' },
    ],
  },
  'form-only-page': {
    positiveCases: [[createProbedSite(), '/record', 'results lead to it']],
    negativeCases: [
      createProbedSite(buildLinksHtml('/record')),
      createProbedSite('', ['/', '/record']),
      createProbedSite(buildLinksHtml('/not-fetched')),
    ],
  },
};
