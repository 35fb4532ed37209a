import type { Routes } from '../test-server.ts';
import { createShopPage, escapeShopHtml, renderCanonicalTag, renderParagraphs } from './layout.ts';

const teas = [
  {
    slug: 'assam',
    name: 'Breakfast Assam',
    kind: 'black',
    price: '6.50',
    colour: '#8c3b1b',
    taste: 'Malty and strong enough for milk.',
    story:
      'Picked in the second flush, when the monsoon heat fills the leaf with golden tips. Give it four minutes in water straight off the boil, and toast to go with it.',
  },
  {
    slug: 'darjeeling',
    name: 'First Flush Darjeeling',
    kind: 'black',
    price: '11.00',
    colour: '#a8741a',
    taste: 'Light, brisk and floral.',
    story:
      'The first leaves after the mountain winter are barely oxidised, so the cup is pale gold. Let the kettle rest a minute, steep for three, and leave the milk in the fridge.',
  },
  {
    slug: 'earl-grey',
    name: 'Earl Grey',
    kind: 'black',
    price: '7.00',
    colour: '#4a5578',
    taste: 'Bright Ceylon leaf with bergamot.',
    story:
      'We scent it in small drums with oil pressed from the peel, then rest it for a fortnight so that the citrus settles in. Good with lemon, and better in a loaf cake.',
  },
  {
    slug: 'sencha',
    name: 'Spring Sencha',
    kind: 'green',
    price: '9.50',
    colour: '#4d7a3a',
    taste: 'Sweet, grassy and savoury.',
    story:
      'Steamed within hours of picking and rolled into fine needles. It scalds easily: use water at 70 °C for one minute, and pour out every drop before the second brew.',
  },
  {
    slug: 'jasmine',
    name: 'Jasmine Pearls',
    kind: 'green',
    price: '12.50',
    colour: '#2f7a6b',
    taste: 'Soft green tea, heady with blossom.',
    story:
      'Hand-rolled buds spend five nights under fresh jasmine flowers, which are sifted out each morning. Six pearls make a glass, and will stand three refills of hot water.',
  },
  {
    slug: 'rooibos',
    name: 'Honeyed Rooibos',
    kind: 'herbal',
    price: '5.50',
    colour: '#a33d3d',
    taste: 'Round, woody and free of caffeine.',
    story:
      'A needle-leaved shrub from dry sandstone hills, bruised and dried in the sun until it turns red. It never goes bitter, so a forgotten pot is only a stronger one.',
  },
];
type Tea = (typeof teas)[number];

export const teaPaths = teas.map(({ slug }) => `/teas/${slug}`);

const renderTinImage = ({ colour, kind }: Tea) => `<svg viewBox="0 0 240 160" aria-hidden="true">
<rect width="240" height="160" rx="6" fill="${colour}" opacity=".16"/><rect x="84" y="40" width="72" height="98" rx="6" fill="${colour}"/>
<rect x="81" y="24" width="78" height="19" rx="4" fill="#c9b078"/><rect x="94" y="66" width="52" height="48" rx="3" fill="#faf6ee"/>
<path d="M110 100q0-22 21-22q1 22-21 22" fill="${kind === 'herbal' ? '#a33d3d' : '#4d7a3a'}"/></svg>`;

const renderCard = (tea: Tea) =>
  `<li>${renderTinImage(tea)}<a href="/teas/${tea.slug}">${tea.name}</a><p>${tea.taste} £${tea.price}</p></li>`;
const renderCards = (visibleTeas: Tea[]) => `<ul class="cards">${visibleTeas.map(renderCard).join('\n')}</ul>`;

const createProductPage = (tea: Tea, origin: string) =>
  createShopPage({
    title: tea.name,
    head: renderCanonicalTag(`${origin}/teas/${tea.slug}`),
    body: `<div class="product">${renderTinImage(tea)}<div><p class="price">£${tea.price} for 100 g</p>
${renderParagraphs(tea.taste, tea.story, 'Not sure how long to steep it? See the <a href="/brewing">brewing guide</a>.')}
<p><a class="button" href="/basket?add-to-cart=${tea.slug}">Add to basket</a></p></div></div>`,
  });

const kindFilterForm = `<form action="/teas"><label>Kind <select name="kind"><option value="">Any</option>
<option value="black">Black</option><option value="green">Green</option><option value="herbal">Herbal</option></select></label><button>Filter</button></form>`;

export const teaRoutes: Routes = {
  ...Object.fromEntries(teas.map((tea) => [`/teas/${tea.slug}`, ({ origin }) => createProductPage(tea, origin)])),

  '/teas': ({ origin, path }) => {
    const kind = new URL(path, origin).searchParams.get('kind');
    return createShopPage({
      title: 'Loose-leaf teas',
      head: renderCanonicalTag(`${origin}/teas`),
      body: `<p>Bought by the season and packed in tins that you can send back to be refilled.</p>
${kindFilterForm}${renderCards(teas.filter((tea) => !kind || tea.kind === kind))}`,
    });
  },

  '/search': ({ origin, path }) => {
    const searchText = new URL(path, origin).searchParams.get('q') ?? '';
    const matchingTeas = teas.filter((tea) =>
      `${tea.name} ${tea.kind} ${tea.taste}`.toLowerCase().includes(searchText.toLowerCase()),
    );
    return createShopPage({
      title: `Search: ${escapeShopHtml(searchText)}`,
      body:
        matchingTeas.length > 0
          ? renderCards(matchingTeas)
          : '<p>No tea matches. Try a kind, such as green, or a taste, such as malty.</p>',
    });
  },
};
