import { createPageResponse } from './responses.ts';

export interface LibraryOptions {
  size: number;
  /** Maps each filter name to its number of values. */
  menus?: Record<string, number>;
  /** If true, the menus have no "Any" option. */
  requiresSelection?: boolean;
  /** If true, the options of the `town` menu depend on the selected `county`. */
  hasDependentMenu?: boolean;
  /** Adds a text input. With `required`, a query without a search term returns no results. */
  textBox?: 'optional' | 'required';
  /** Adds a number input for the year, with `min` and `max` attributes. */
  hasYearField?: boolean;
  /** Adds a menu that sorts the records before the result list is truncated. */
  hasSortMenu?: boolean;
  hasPageSizeMenu?: boolean;
  isPaginated?: boolean;
  /** If true, records are rendered as text rows and do not link to a detail page. */
  hasUnlinkedRecords?: boolean;
  /** If true, the advert links to a page on the same site. */
  hasLinkedAdvert?: boolean;
  /** Returns the word at `index` in the generated vocabulary. */
  generateWord?: (index: number) => string;
  pageSize?: number;
}

const generateLatinWord = (index: number) =>
  `${'bcdfghjklmnpqrstvwxz'[index % 20]}a${Array.from(String(Math.floor(index / 20)), (digit) => 'eiouylrnms'[digit]).join('')}t`;

/**
 * Creates a collection of records that are reachable only through a form. `handleRequest` maps a path to a response.
 * Result pages are shuffled, echo the query, and contain a timestamp and an advertisement. `listedIds` collects the ids of the
 * records that have been listed.
 */
export function createLibrarySite({
  size,
  menus = {},
  generateWord = generateLatinWord,
  pageSize = 20,
  ...features
}: LibraryOptions) {
  let seed = size;
  const getRandomNumber = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const getRandomInt = (limit: number) => Math.floor(getRandomNumber() * limit);
  const generateWords = (length: number) =>
    Array.from({ length }, () => generateWord(Math.floor(3000 ** getRandomNumber())));
  const records = Array.from({ length: size }, (_, id) => {
    const fields = Object.fromEntries(
      Object.entries(menus).map(([name, count]) => [name, `${name}${getRandomInt(count)}`]),
    );
    if (features.hasDependentMenu) fields.town = `${fields.county}town${getRandomInt(4)}`;
    if (features.hasYearField) fields.year = String(1990 + getRandomInt(30));
    return { id, fields, words: generateWords(20) };
  });
  const intro = generateWords(25).join(' ');
  const listedIds = new Set<number>();
  const submissions: string[] = [];

  const renderSelect = (name, values, selectedValue) =>
    `<select name="${name}">${values.map((value) => `<option value="${value}"${value === selectedValue ? ' selected' : ''}>${value || 'Any'}`).join('')}</select>`;
  const getOptionValues = (prefix, count) => [
    ...(features.requiresSelection ? [] : ['']),
    ...Array.from({ length: count }, (_, index) => prefix + index),
  ];
  const renderForm = (query: URLSearchParams) =>
    [
      '<form action="/find">',
      renderSelect('theme', ['day', 'night', 'sepia'], query.get('theme')),
      features.hasSortMenu && renderSelect('sort', ['oldest', 'newest'], query.get('sort')),
      features.hasPageSizeMenu &&
        renderSelect('rows', [String(pageSize), '5', String(2 * pageSize)], query.get('rows')),
      features.textBox && '<input type="search" name="q">',
      features.hasYearField && '<input type="number" name="year" min="1990" max="2019">',
      ...Object.entries(menus).map(([name, count]) =>
        renderSelect(name, getOptionValues(name, count), query.get(name)),
      ),
      features.hasDependentMenu &&
        renderSelect(
          'town',
          query.get('county') ? getOptionValues(`${query.get('county')}town`, 4) : [''],
          query.get('town'),
        ),
      '<button>Find</button></form>',
    ]
      .filter(Boolean)
      .join('');

  const createLayoutPage = (query, mainHtml) => {
    const advert = generateWords(4).join(' ');
    const aside = features.hasLinkedAdvert ? `<a href="/offers/${getRandomInt(1000)}">${advert}</a>` : advert;
    return createPageResponse(
      `<p><a href="/">Home</a></p>${renderForm(query)}${mainHtml}<div>${aside}</div><p>Now 12:${10 + getRandomInt(50)}:${10 + getRandomInt(50)}</p>`,
    );
  };

  function renderResults(query: URLSearchParams) {
    const searchTerm = query.get('q') ?? '';
    const matches = records.filter(
      ({ fields, words }) =>
        (searchTerm ? words.includes(searchTerm) : features.textBox !== 'required') &&
        Object.entries(fields).every(([name, value]) => !query.get(name) || query.get(name) === value),
    );
    if (query.get('sort') === 'newest') matches.reverse();
    const rowCount = Number(query.get('rows') ?? pageSize);
    const pageIndex = Number(query.get('page') ?? 0);
    const pageRecords = matches.slice(pageIndex * rowCount, (pageIndex + 1) * rowCount);
    for (const { id } of pageRecords) listedIds.add(id);
    const items = pageRecords.map(({ id, words }) => ({
      sortKey: getRandomNumber(),
      html: `<li>${features.hasUnlinkedRecords ? '' : `<a href="/books/${id}">Read</a> `}${words.slice(0, 12).join(' ')}`,
    }));
    const hasNextPage = features.isPaginated && (pageIndex + 1) * rowCount < matches.length;
    const nextPageQuery = new URLSearchParams({ ...Object.fromEntries(query), page: String(pageIndex + 1) });
    const listHtml =
      items
        .sort((a, b) => a.sortKey - b.sortKey)
        .map(({ html }) => html)
        .join('') || '<p>Sorry, no books match.</p>';
    return `<h1>You asked for ${[...query.values()].join(', ')}</h1><ul>${listHtml}</ul>${hasNextPage ? `<a href="/find?${nextPageQuery.toString()}">Next</a>` : ''}`;
  }

  function handleRequest({ path }: { path: string }) {
    const { pathname, searchParams } = new URL(path, 'http://library.test');
    if (pathname === '/') return createLayoutPage(searchParams, `<p>${intro}</p>`);
    if (pathname !== '/find')
      return createPageResponse(`<p>${records[pathname.slice('/books/'.length)]?.words.join(' ') ?? 'An offer'}</p>`);
    if (!searchParams.has('page')) submissions.push(path);
    return createLayoutPage(searchParams, renderResults(searchParams));
  }
  return { handleRequest, listedIds, submissions };
}
