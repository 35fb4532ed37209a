import { domainToASCII } from 'node:url';
import { expect, test } from 'vitest';
import { groupExternalUrlsByDomain, parseHostSuffixes } from '../../../../src/core/audit/external-domains.ts';
import { getQueueStatus, getUrlReferrers } from '../../../../src/core/audit/url-referrers.ts';
import { buildAudit, buildLinksHtml, buildPageHtml, buildRedirectStub, resolveSiteUrl } from '../../site-builder.ts';

const hosts = ['a.loja.com.br', 'loja.com.br:8080', 'cha.br.', 'abr', 'чай.рф', 'one.github.io', '192.0.2.1'];
const nofollowLinks = '<a rel="sponsored" href="https://ad.test/">Ad</a><a rel="nofollow" href="https://abr/">x</a>';
const audit = await buildAudit({
  robots: 'User-agent: *\nDisallow: /staff',
  pages: {
    '/': buildPageHtml(
      '',
      buildLinksHtml('/out', '/staff', ...hosts.map((host) => `https://${host}/`)) + nofollowLinks,
    ),
    '/out': buildRedirectStub('https://moved.test/'),
    '/staff': buildPageHtml('', buildLinksHtml('https://rota.test/')),
  },
});
const getDomains = (suffix) => groupExternalUrlsByDomain(audit, suffix).map(({ domain }) => domain);

test('groups URLs by registrable domain, largest group first', () => {
  expect(groupExternalUrlsByDomain(audit, '')[0]).toEqual({
    domain: 'loja.com.br',
    urls: ['https://a.loja.com.br/', 'https://loja.com.br:8080/'],
  });
  expect(getDomains(' , ')).toEqual(expect.arrayContaining(['192.0.2.1', 'abr', 'one.github.io']));
});

test.for([
  ['br', ['loja.com.br', 'cha.br']],
  [' *.BR. ', ['loja.com.br', 'cha.br']],
  ['.com.br', ['loja.com.br']],
  ['РФ', [domainToASCII('чай.рф')]],
  ['.io, рф', ['one.github.io', domainToASCII('чай.рф')]],
  ['r', []],
])('the suffix %j matches only complete domain labels', ([suffix, expectedDomains]) =>
  expect(getDomains(suffix)).toEqual(expectedDomains),
);

test.for(['br/', 'https://br', 'a@br', '%'])('%j is an invalid suffix and matches no domain', (suffix) => {
  expect([parseHostSuffixes(suffix), getDomains(suffix)]).toEqual([null, []]);
});

test('a URL is flagged as not queued only if it has no followed inlink', () => {
  const queueStatuses = ['ad.test', 'abr', 'moved.test', 'rota.test'].map((host) =>
    getQueueStatus(audit, `https://${host}/`),
  );
  expect(queueStatuses).toEqual(['nofollow', 'queued', 'queued', 'unreached']);
  expect(getUrlReferrers(audit, 'https://moved.test/')).toMatchObject([
    { kind: 'redirect', sourcePage: { url: resolveSiteUrl('/out') } },
  ]);
});
