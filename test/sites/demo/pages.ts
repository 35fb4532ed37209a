import type { RouteHandler, Routes } from '../test-server.ts';
import { createShopPage, renderParagraphs, type ShopPageOptions } from './layout.ts';

/** Returns a handler for a delivery page that declares its translations with hreflang. */
const createDeliveryHandler =
  (options: ShopPageOptions): RouteHandler =>
  ({ origin }) =>
    createShopPage({
      ...options,
      head: Object.entries({ en: '/delivery', de: '/de/versand', fr: '/fr/livraison', 'x-default': '/delivery' })
        .map(([language, path]) => `<link rel="alternate" hreflang="${language}" href="${origin}${path}">`)
        .join('\n'),
      body: `${options.body}<p><a href="/delivery">English</a> · <a href="/de/versand">Deutsch</a> · <a href="/fr/livraison">Français</a></p>`,
    });

/** The indexable pages, all of which are listed in the sitemap. */
export const indexablePageRoutes: Routes = {
  '/about': createShopPage({
    title: 'About the shop',
    body: renderParagraphs(
      'Tin &amp; Kettle began as one shelf at the back of a hardware shop, between the kettles and the string. The shelf won.',
      'We keep a short list, taste every lot before we buy it, and print the month of harvest on each tin. When a tea runs out, it stays out until the next crop.',
    ),
  }),
  '/brewing': createShopPage({
    title: 'How to brew loose tea',
    body: renderParagraphs(
      'Start with fresh water and a warm pot, and allow one heaped teaspoon for each cup. Leaves need room, so use a basket in place of a tight steel ball.',
      'Black tea likes a full boil and three to five minutes. Green tea wants cooler water and half the time. For a stronger cup add more leaf: more minutes only add bitterness.',
    ),
  }),
  '/brewing/cold': createShopPage({
    title: 'Cold-brewed tea',
    body: renderParagraphs(
      'Put ten grams of leaf in a litre of cold water and leave the jug in the fridge overnight. Strain it in the morning and drink it within two days.',
      'Cold water draws out sweetness and leaves most of the tannin behind, which suits <a href="/teas/sencha">sencha</a> best of all.',
    ),
  }),
  '/delivery': createDeliveryHandler({
    title: 'Delivery',
    body: renderParagraphs(
      'Orders placed by noon leave the same working day, in a box that fits through a letterbox. Postage is £3, and free from £30.',
      'Parcels to the rest of Europe take about a week. If a tin arrives dented, tell us and we will send another.',
    ),
  }),
  '/de/versand': createDeliveryHandler({
    lang: 'de',
    title: 'Versand',
    body: renderParagraphs(
      'Bestellungen, die bis zwölf Uhr eingehen, verschicken wir noch am selben Werktag. Nach Deutschland und Österreich braucht ein Paket etwa eine Woche.',
      'Kommt eine Dose verbeult an, schicken wir Ihnen kostenlos eine neue.',
    ),
  }),
  '/fr/livraison': createDeliveryHandler({
    lang: 'fr',
    title: 'Livraison',
    body: renderParagraphs(
      'Toute commande passée avant midi part le jour même, du lundi au vendredi. Comptez environ une semaine pour la France et la Belgique.',
      'Si une boîte arrive cabossée, nous vous en envoyons une autre sans frais.',
    ),
  }),
  '/newsletter': createShopPage({
    title: 'The harvest letter',
    body: `${renderParagraphs('Four letters a year, one for each picking season: what has arrived, what is running low, and how the weather changed the taste.')}
<form action="/thank-you"><label>E-mail address <input type="email" name="email" autocomplete="email"></label><button>Send me the letter</button></form>`,
  }),
  '/members': createShopPage({
    title: 'Members',
    body: `${renderParagraphs('Members can see their past orders and have a favourite tin refilled every month. This shop is made up, so no name or password will get you in.')}
<form action="/members" method="post"><label>Name <input name="username" autocomplete="off"></label>
<label>Password <input type="password" name="password" autocomplete="off"></label><button>Sign in</button></form>`,
  }),
};
