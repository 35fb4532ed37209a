import { expect, test } from 'vitest';
import { applyRules } from '../../../../src/core/findings/check-catalogue.ts';
import { buildAudit } from '../../site-builder.ts';

const audit = await buildAudit({});

function getKeys(...instances) {
  const rule = {
    id: 'rule',
    severity: 'info',
    findInstances: () => instances.map(([url, detail]) => ({ url, detail })),
  };
  return applyRules([rule], audit)[0]!.instances.map(({ key }) => key);
}

test('a key is unique, and independent of the wording, other URLs and the case of escapes', () => {
  const keys = getKeys(['https://a.test/%c3%a9', '2 links'], ['https://a.test/%c3%a9', 'another problem']);
  expect(new Set(keys).size).toBe(2);
  expect(getKeys(['https://a.test/new', '1 link'], ['https://a.test/%C3%A9', '3 links'])[1]).toBe(keys[0]);
});
