import { describe, expect, test } from 'vitest';
import { FINDING_RULES } from '../../../../src/core/findings/catalogue.ts';
import { buildAudit, resolveSiteUrl } from '../../site-builder.ts';
import { RULE_CASES } from './rule-cases.ts';

describe.each(FINDING_RULES)('$id', ({ id, findInstances }) => {
  const { positiveCases, negativeCases } = RULE_CASES[id]!;

  test.each(positiveCases)('reports the expected instance in positive case %$', async (site, paths, detail) => {
    expect(findInstances(await buildAudit(site))).toEqual(
      [paths].flat().map((path) => ({ url: resolveSiteUrl(path), detail: expect.stringContaining(detail) })),
    );
  });

  test.each(negativeCases)('reports nothing in negative case %$', async (site) => {
    expect(findInstances(await buildAudit(site))).toEqual([]);
  });
});
