import {
  createHtmlResponse,
  createRedirectResponse,
  createTypedResponse,
  type RecordedRequest,
  type Routes,
} from '../test-server.ts';
import { createShopPage, renderParagraphs, renderRobotsTag, SHOP_HEAD_TAGS, type ShopPageOptions } from './layout.ts';

const isCrawler = ({ headers }: RecordedRequest) => /bot|crawl/i.test(headers['user-agent'] ?? '');

const createTextPage = (title: string, text: string, overrides: Partial<ShopPageOptions> = {}) =>
  createShopPage({ title, body: renderParagraphs(text), ...overrides });

const createScriptResponse = (source: string) => createTypedResponse('text/javascript', source);

/** Pages that a crawler skips, cannot read, or interprets differently from the author's intent. */
export const problemPageRoutes: Routes = {
  '/trade/prices': createTextPage(
    'Trade prices',
    'Cafés and restaurants can order any tea by the kilogram at a third off the shelf price. The smallest order is three kilograms, and we invoice monthly.',
  ),
  '/trade/samples': createTextPage(
    'Trade samples',
    'Thinking of changing your tea list? We will post a tasting box of six teas, with brewing cards for your staff and a timer for the counter.',
    { head: renderRobotsTag('noindex') },
  ),
  '/basket': createTextPage(
    'Your basket',
    'This shop is made up, so your basket stays empty. In a real one, a crawler that followed the link you just clicked would be filling baskets all day.',
  ),
  '/prize-draw': createTextPage(
    'Prize draw',
    'Each month one returned tin wins a year of refills. There is nothing to fill in: every tin that comes back to us clean and dry is entered.',
  ),

  '/thank-you': createTextPage(
    'Thank you',
    'You would now be on the list for the harvest letter, if the shop were real. Nothing that you typed has left this computer, and no letter will come.',
    { head: renderRobotsTag('noindex') },
  ),
  '/packing-slip': createTextPage(
    'Packing slip',
    'One tin of Breakfast Assam, one of Earl Grey, and a brewing card. Keep this slip if you mean to send the tins back to be refilled.',
    { headers: { 'X-Robots-Tag': 'noindex, nofollow' } },
  ),
  '/teas/lapsang': createTextPage(
    'Smoked Lapsang',
    'Dried over pine fires until it smells like a bonfire on a wet evening. The last chest sold out, and the next is not due before the summer.',
    { head: '<script src="/assets/sold-out.js" defer></script>' },
  ),
  '/assets/sold-out.js': createScriptResponse(
    `document.head.append(Object.assign(document.createElement('meta'), { name: 'robots', content: 'noindex' }));`,
  ),
  '/offers/winter': createTextPage(
    'Winter offer',
    'Three tins for the price of two, with a stick of cinnamon in every box, for as long as the frost lasted. This offer has now ended.',
    { head: renderRobotsTag('unavailable_after: 2025-02-28') },
  ),

  '/drafts/chai': createTextPage(
    'Masala chai (draft)',
    'Assam, ginger, cardamom and far too much black pepper. The recipe is not settled, and this page was never meant to be found by a search.',
    { head: renderRobotsTag('no-index') },
  ),
  '/drafts/matcha': createTextPage(
    'Matcha (draft)',
    'Shade-grown leaf, ground between stones to a fine green powder. We are still waiting for the whisks, so this page should not be public yet.',
    { head: '<meta name=“robots” content=“noindex”>' },
  ),

  '/shop': createRedirectResponse('/teas'),
  '/sale': createRedirectResponse('/offers/winter', 302),
  '/catalogue.php': createRedirectResponse('/catalogue'),
  '/catalogue': createRedirectResponse('/teas'),

  '/gift-cards': createTextPage(
    'Something went wrong',
    'We could not load the gift cards. The fault is ours: please try again later.',
    { status: 500 },
  ),
  '/wholesale-stock': (request) =>
    isCrawler(request)
      ? createHtmlResponse('<!doctype html><title>One moment</title><p>Checking your browser.</p>', {
          status: 403,
          headers: { 'CF-Mitigated': 'challenge' },
        })
      : createTextPage(
          'Warehouse stock',
          'Forty chests of Assam, twelve of sencha and the last two of Darjeeling. A firewall lets your browser see this page, and gives crawlers a challenge.',
        ),
  '/opening-hours': (request, response) => {
    if (isCrawler(request)) return void response.destroy();
    return createTextPage(
      'Opening hours',
      'Tuesday to Saturday, nine to five, with the kettle on from ten. The server sends this page to your browser, and hangs up on crawlers.',
    );
  },

  '/blend':
    createHtmlResponse(`<!doctype html>\n<html lang="en"><head>${SHOP_HEAD_TAGS}<title>Make a blend | Tin &amp; Kettle</title>
<script src="/assets/blend.js" defer></script></head><body><main id="app"></main></body></html>`),
  '/assets/blend.js': createScriptResponse(`document.querySelector('#app').innerHTML = \`<h1>Make a blend</h1>
<p>Choose a base and we will mix a tin to order. Assam carries spices well, and rooibos suits vanilla and orange peel.
A script drew this whole page, so a crawler that runs none finds it empty.</p>
<p><label>Base <select><option>Assam<option>Sencha<option>Rooibos</select></label></p><p><a href="/">Back to the guide</a></p>\`;`),
  '/stock-check': { status: 204 },

  '*': createTextPage(
    'Page not found',
    'There is nothing on this shelf. Have a look at <a href="/teas">the teas that we do have</a>.',
    { status: 404 },
  ),
};
