import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findActionUrlCause } from '../../../../src/core/url/action-url.ts';

const HEX_TOKEN = '3fa94c07be215d68a0c1e7f4b29d8536';
const UUID = '123e4567-e89b-42d3-a456-426614174000';
const getReasonForReference = (reference) => findActionUrlCause(new URL(reference, 'https://shop.test').href);
const splitReferences = (text) => text.trim().split(/\s+/);

test.each(
  splitReferences(`
  /logout /users/sign_out /Account/LogOff /logout.php /logout.html /api/auth/signout /my-account/customer-logout/
  /blog/wp-login.php?action=logout /wiki/Special:UserLogout /index.php?title=Special:UserLogout /ucp.php?mode=logout
  /index.php?route=account/logout /?logout /?logout=1 /index.php?option=com_users&task=user.logout /logout;jsessionid=1
  /sair /cerrar-sesion /abmelden /déconnexion /выход /dang-xuat /newsletter/unsubscribe /unsubscribe/abc
  /posts/12/delete /posts/my-title/delete /blog/posts/12/delete /delete/12 /delete.php?id=3 /deleteUser?id=3 /tags/7/delete
  /account/delete /delete-account /api/users/5/delete /admin/tags/red/delete /produtos/3/excluir /list?delete=4
  /do?action=delete /do?do=remove_item /cart?remove_item=ab12 /cart/add /cart/add/12 /checkout/cart/add/uenc/x/product/3
  /shop?add-to-cart=3 /?add_to_wishlist=4 /orders/81/cancel /vote?id=4 /?action=add&id=4 /questions/12/vote?id=3&_wpnonce=a1b2c3d4e5
  /post.php?_wpnonce=0a1b2c3d4e /x?token=${HEX_TOKEN} /x?access_token=${UUID} /f.pdf?X-Amz-Signature=${HEX_TOKEN} /x?apiKey=${HEX_TOKEN}
  /f?sv=2024&sig=Zk3%2Bq9XbT0aLw8RmC1vHs7Yd%3D /callback?code=${HEX_TOKEN} /password/reset/${HEX_TOKEN} /reset-password/MQ/c4x1ab-${HEX_TOKEN}/
  /user/reset/1/1700000000/${HEX_TOKEN}/login /user/7/cancel/confirm/1700000000/${HEX_TOKEN} /newsletter/subscriber/confirm/id/12/code/${HEX_TOKEN}/
  /newsletter/confirm/add/1/news/1700000000/${HEX_TOKEN} /lostpassword/reset/form/${HEX_TOKEN}/ann /login/confirm.php?data=aB3dE5fG7hI9jK1/ann
  /sendfriend/form_key/aB3dE5fG7hI9jK1l/ /mail/optin/${HEX_TOKEN} /user/reset/1/1700000000/REDACTED/login /x?code=REDACTED-2
  /verify-email?t=${HEX_TOKEN} /invite/${UUID} /x?PHPSESSID=${HEX_TOKEN} /x?password=hunter2 /x?t=eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.abc
`),
)('%s is an action URL or contains a secret', (reference) => {
  expect(getReasonForReference(reference)).toMatch(/^its (path|query) /);
});

test.each(
  splitReferences(`
  / /help/delete-a-file /help/logout /help/account/delete /docs/sql-delete.html /docs/15/delete /wiki/Delete /api/Array/remove
  /en-US/docs/Web/API/Element/remove /api/list/remove /c3ref/delete.html https://api.lib.test/remove/ https://docs.lib.test/auth/logout
  /blog/how-to-unsubscribe /blog/unsubscribe /2024/05/delete /tag/logout /search?q=delete /search?q=logout&sort=add /remove-stains
  /questions/123/delete-file /item?code=A12 /item?code=SKU-2024-XL-BLUE-00172 /item?productCode=${HEX_TOKEN} /item?id=${UUID} /p/${UUID}
  /commit/${HEX_TOKEN} /acme/auth/commit/${HEX_TOKEN} /?gclid=${HEX_TOKEN} /login?utm_id=${HEX_TOKEN}&fbclid=${HEX_TOKEN} /list?pageToken=${HEX_TOKEN} /app.js?v=${HEX_TOKEN}
  /page?key=summer-collection-2024 /coins?token=ethereum /cart /checkout /login /login?next=/account /password/reset /posts/add
  /buy/houses /vote/2024 /list?deleted=1 /list?delete=0 /index.php?title=Delete&action=history /do?action=search /do?action=remove_filter
  /reset/HowToResetYourRouterQuickly /watch?v=dQw4w9WgXcQ /blog/logged-out-users /block/1234567 /forum?like=1 /products/paint-remover
  /auth/guides/setup/step/${UUID} /login?next=/orders/${UUID} /login?next=https://shop.test/p/${UUID} /redacted
  /account/logged-out /shop?op=or /index.php?page=delete /cookies/opt-out-policy /auth/oauth2-and-openid-connect-in-2024
`),
)('%s is not an action URL', (reference) => {
  expect(getReasonForReference(reference)).toBeNull();
});

test('the reason identifies the URL component and never includes the secret', () => {
  expect(getReasonForReference('/account/logout')).toBe('its path says “logout”');
  expect(getReasonForReference('/do?action=delete')).toBe('its query says “action=delete”');
  expect(getReasonForReference(`/x?token=${HEX_TOKEN}`)).toBe('its query carries a secret in “token”');
  expect(getReasonForReference(`/reset/${HEX_TOKEN}`)).toBe('its path carries a token after “reset”');
});

test('the reason is shorter than 200 characters for any URL', async () => {
  await fc.assert(
    fc.property(fc.webUrl({ withQueryParameters: true }), fc.string({ unit: 'binary' }), (url, suffix) => {
      expect((findActionUrlCause(new URL(`${url}/%${suffix}`).href) ?? '').length).toBeLessThan(200);
    }),
    { seed: 1 },
  );
});
