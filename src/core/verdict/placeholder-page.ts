import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { containsTerm, createTermSet, splitIdentifierWords } from '../url/term-matching.ts';

/** The kinds of page that return status 200 instead of the site's content. */
export const PLACEHOLDER_KINDS = ['sign-in-page', 'default-page', 'maintenance-page', 'error-page'] as const;
export type PlaceholderKind = (typeof PLACEHOLDER_KINDS)[number];

export const SIGN_IN_TERMS = createTermSet(`log-in log-on sign-in sign-on wp-login sso entrar iniciar-sesion
  iniciar-sessao anmelden connexion se-connecter accedi inloggen zaloguj войти вход ログイン 登录 登入 로그인`);

/** A page with a password field and fewer prose characters than this is treated as containing only a form. */
export const BARE_FORM_PROSE_LENGTH = 200;
/** The maximum `proseLength` of a notice. A longer page is treated as an article about maintenance or an error. */
const MAX_NOTICE_PROSE_LENGTH = 1000;

/**
 * Matches the titles of the default pages of servers, frameworks and hosts. Some of these pages are long, so no length
 * limit applies.
 */
const DEFAULT_PAGE_TITLE = new RegExp(
  `^(?:${[
    'welcome to (?:nginx|openresty|tengine|centos|caddy)(?: on [\\w ]+)?!?$',
    'apache2? \\w+ default page',
    '(?:apache )?http server test page',
    'test page for the (?:apache|nginx|http)',
    'apache tomcat(?:/[\\d.]+)?$',
    '(?:it|caddy) works!',
    'iis windows(?: server)?$|iis\\d+$|microsoft azure app service - welcome',
    "web server['’]s default page|domain default page|default (?:web ?site )?page$",
    'the install worked successfully',
    'index of /|directory listing for /',
  ].join('|')})`,
  'i',
);

/**
 * The terms of each notice kind. `phrases` match anywhere in a title or heading; `titles` must match an entire segment.
 */
const NOTICE_PATTERNS: { kind: PlaceholderKind; phrases: ReadonlySet<string>; titles: ReadonlySet<string> }[] = [
  {
    kind: 'sign-in-page',
    phrases: createTermSet(`sign-in-to-continue log-in-to-continue please-sign-in please-log-in login-required
      sign-in-to-your-account log-in-to-your-account authentication-required password-protected`),
    titles: SIGN_IN_TERMS,
  },
  {
    kind: 'maintenance-page',
    phrases:
      createTermSet(`under-maintenance for-maintenance undergoing-maintenance maintenance-mode scheduled-maintenance
      site-maintenance be-back-soon be-right-back back-shortly temporarily-unavailable temporarily-offline
      under-construction account-suspended has-been-suspended wartungsarbeiten wartungsmodus en-maintenance
      en-mantenimiento em-manutenção in-manutenzione технические-работы メンテナンス中 网站维护中`),
    titles: createTermSet('maintenance coming-soon opening-soon back-soon offline wartung mantenimiento onderhoud'),
  },
  {
    kind: 'error-page',
    phrases: createTermSet(`internal-server-error service-unavailable bad-gateway application-error fatal-error
      database-error error-establishing something-went-wrong whitelabel-error-page`),
    titles: createTermSet('error server-error access-denied forbidden 403-forbidden unauthorized'),
  },
];

export const hasPasswordField = ({ forms }: HtmlRecord): boolean =>
  forms.some(({ fields }) => fields.some(({ type }) => type === 'password'));

/**
 * Returns the kind of placeholder that `html` resembles, or null. A site may publish one intentionally, so the result
 * is not a verdict.
 */
export function classifyPlaceholder(html: HtmlRecord): PlaceholderKind | null {
  const headings = [html.title, html.h1].filter((text) => text !== null);
  if (headings.some((text) => DEFAULT_PAGE_TITLE.test(text))) return 'default-page';
  if (hasPasswordField(html)) {
    // A link listing with a sign-in form has a small `proseLength` but a large `textLength`.
    const isBareForm = html.proseLength < BARE_FORM_PROSE_LENGTH && html.textLength < MAX_NOTICE_PROSE_LENGTH;
    if (isBareForm || headings.some((text) => containsTerm(splitIdentifierWords(text), SIGN_IN_TERMS)))
      return 'sign-in-page';
  }
  if (html.proseLength > MAX_NOTICE_PROSE_LENGTH) return null;
  const segments = headings.flatMap((text) => text.split(/\s[-–—/]\s|[|｜·•»‹›]|::/)).map(splitIdentifierWords);
  const notice = NOTICE_PATTERNS.find(({ phrases, titles }) =>
    segments.some((words) => titles.has(words.join('')) || containsTerm(words, phrases)),
  );
  return notice?.kind ?? null;
}
