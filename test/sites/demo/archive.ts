import type { Routes } from '../test-server.ts';
import { createShopPage } from './layout.ts';

const TASTES_BY_REGION = {
  Assam: ['malty treacle', 'brisk walnut', 'smoky raisin'],
  Nilgiri: ['frosty citrus', 'brisk eucalyptus', 'plum blossom'],
  Uji: ['grassy seaweed', 'toasted chestnut', 'buttery spinach'],
};
const SEASONS = ['spring', 'summer', 'autumn'];
const MAX_RESULTS = 4;

export const harvests = Object.entries(TASTES_BY_REGION).flatMap(([region, tastes]) =>
  tastes.map((taste, index) => {
    const season = SEASONS[index]!;
    return {
      region,
      season,
      taste,
      name: `${region}, ${season} harvest`,
      path: `/archive/${region.toLowerCase()}-${season}`,
    };
  }),
);

const renderSelect = (label: string, name: string, values: string[]) =>
  `<label>${label} <select name="${name}"><option value="">Any</option>${values.map((value) => `<option>${value}</option>`).join('')}</select></label>`;

const searchForm = `<form action="/archive/find">${renderSelect('Region', 'region', Object.keys(TASTES_BY_REGION))}
${renderSelect('Season', 'season', SEASONS)} ${renderSelect('Layout', 'layout', ['list', 'grid'])}
<label>Taste <input type="search" name="taste"></label><button>Find</button></form>`;

/** The harvest pages are reachable only through the form: no link or sitemap references them. */
export const archiveRoutes: Routes = {
  '/archive': createShopPage({
    title: 'Harvest archive',
    body: `<p>We keep a tasting note for every harvest that we have sold, whether malty, brisk or grassy. Choose a region or a season, or type a taste.</p>${searchForm}`,
  }),
  '/archive/find': ({ path }) => {
    const query = new URLSearchParams(path.split('?')[1]);
    const rows = harvests
      .filter((harvest) =>
        (['region', 'season', 'taste'] as const).every((key) => harvest[key].includes(query.get(key) ?? '')),
      )
      .slice(0, MAX_RESULTS)
      .map((harvest) => `<li><a href="${harvest.path}">${harvest.name}</a>: ${harvest.taste}</li>`);
    return createShopPage({
      title: 'Harvests found',
      body: searchForm + (rows.length > 0 ? `<ul>${rows.join('')}</ul>` : '<p>No harvest matches.</p>'),
    });
  },
  ...Object.fromEntries(
    harvests.map(({ path, name, region, season, taste }) => [
      path,
      createShopPage({
        title: name,
        body: `<p>Picked in ${region} in ${season}. We tasted ${taste}, and sold the last tin long ago.</p>`,
      }),
    ]),
  ),
};
