import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_LINK_COUNT, START_ID } from '../../../../src/core/model/site.ts';
import { HTML_MAX_BYTES } from '../../../../src/core/verdict/bots/bot-profile.ts';
import { buildSite, resolveSiteUrl } from '../../site-builder.ts';

test('the flags, offset and count of a link are packed into one number without overlapping', async () => {
  const site = await buildSite({});
  const linkArbitrary = fc.record({
    flags: fc.nat(7),
    offset: fc.nat(HTML_MAX_BYTES),
    count: fc.integer({ min: 1, max: 40 }),
  });
  await fc.assert(
    fc.property(linkArbitrary, ({ flags, offset, count }) => {
      site.addPage(site.pages.get(START_ID)!, site.packLinks([{ url: resolveSiteUrl('/a'), flags, offset, count }]));
      const visitedLinks: number[][] = [];
      for (const maxOffset of [offset - 1, offset])
        site.forEachLink(START_ID, maxOffset, (...link) => visitedLinks.push(link));
      expect(visitedLinks).toEqual([[site.getUrlId(resolveSiteUrl('/a')), flags, Math.min(count, MAX_LINK_COUNT), 0]]);
    }),
    { seed: 1 },
  );
});
