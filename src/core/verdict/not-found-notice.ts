import type { HtmlRecord } from '../parsers/html/html-record.ts';

/** Each pattern must match an entire heading, or an entire segment of a title. */
const NOTICE_PATTERNS = [
  '(?:(?:the|this|that) )?(?:requested )?(?:(?:page|file|product|article|post|item|content|url) )?(?:you (?:requested|(?:are|were|re) looking for) )?(?:(?:was |is )?not found|(?:could not|couldn t|cannot|can t) be found|(?:does not|doesn t|no longer) exists?)',
  '(?:we )?(?:could not|couldn t|cannot|can t) find (?:the|this|that) page(?: you (?:are|were|re) looking for)?|nothing found|no such page',
  '(?:the|this|that) page (?:you (?:requested|(?:are|were|re) looking for) )?(?:is not|isn t|is no longer) available',
  '(?:(?:die|diese) )?(?:(?:seite|datei|produkt|artikel) )?(?:(?:wurde |konnte )?(?:leider )?nicht gefunden(?: werden)?|existiert nicht)',
  '(?:(?:la|cette) )?(?:page|produit|article) (?:est )?(?:introuvable|non trouvée?|n existe (?:pas|plus))',
  '(?:(?:la|esta) )?(?:p[aá]gina|producto|artículo) no (?:encontrad[ao]|existe)|no se (?:ha encontrado|encontró|encuentra) la página',
  '(?:(?:a|esta) )?(?:p[aá]gina|produto|artigo) não (?:(?:foi )?encontrad[ao]|existe)',
  '(?:(?:la|questa) )?(?:pagina|prodotto|articolo) non (?:trovat[ao]|esiste)',
  'pagina niet gevonden',
  'không tìm thấy (?:trang|sản phẩm)|(?:trang|sản phẩm) (?:này )?không tồn tại',
  '(?:страница|товар) не (?:найдена?|существует)|ничего не найдено|такой страницы нет',
  '(?:お探しの|指定された)?ページ[がは](?:見つかりません(?:でした)?|存在しません)',
  '(?:页面|頁面|网页|網頁)(?:未找到|不存在)|(?:找不到|未找到)(?:页面|頁面|网页|網頁)',
];
const NOTICE_AFFIXES =
  '404|410|http|error|oops|whoops|sorry|fehler|erreur|oups|désolé|erro|errore|ops|ups|lo sentimos|ошибка|lỗi|xin lỗi|エラー|错误|抱歉';
const NOTICE_PATTERN = new RegExp(
  `^(?:(?:${NOTICE_AFFIXES}) )*(?:${NOTICE_PATTERNS.join('|')}|404 error|(?<=\\p{L} )404)(?: (?:${NOTICE_AFFIXES}))*$`,
  'u',
);

/** A page with more prose than this is treated as an article about the error, not as an error page. */
const MAX_PROSE_LENGTH = 800;
const ERROR_NAME_PATTERN = /(?<!\d)4(?:04|10)(?!\d)|not[-_]?found/i;
/** Matches the usual paths of an error page: at the root, or under a locale or error directory. */
const ERROR_PAGE_PATH =
  /^(?:\/(?:[a-z]{2}(?:-[a-z]{2})?|errors?|pages))*\/(?:error[-_]?)?(?:404|(?:page[-_]?)?not[-_]?found)(?:\.\w+|\/)?$/i;
const PAGE_WORD_PATTERN = /page|seite|p[aá]gina|страниц|trang|ページ|[页頁]/i;

/**
 * Splits a title or heading at its separators. A colon is a separator only if the text after it contains the word
 * "page", because "Python: file not found" is an article title.
 */
const splitTitle = (text: string): string[] =>
  text.split(/\s[-–—/]\s|[|｜·•»]|::/).flatMap((part) => [
    part,
    ...part
      .split(/: |：/)
      .slice(1)
      .filter((suffix) => PAGE_WORD_PATTERN.test(suffix)),
  ]);

const isNotFoundNotice = (text: string): boolean =>
  splitTitle(text).some((part) =>
    NOTICE_PATTERN.test(
      part
        .normalize()
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, ' ')
        .trim(),
    ),
  );

/** Returns the heading or title that identifies the 2xx page at `url` as a not-found page, or null. */
export function findNotFoundNotice(url: string, html: HtmlRecord | null): string | null {
  if (!html || html.proseLength > MAX_PROSE_LENGTH) return null;
  const notice = [html.h1 ?? html.leadText, html.title].find(
    (text) => text && (text === '404' || isNotFoundNotice(text)),
  );
  if (!notice) return null;
  // A reference entry, such as /status/404, has the status as both its path and its title.
  const { pathname } = new URL(url);
  const isReference =
    ERROR_NAME_PATTERN.test(pathname) && !ERROR_PAGE_PATH.test(pathname) && !PAGE_WORD_PATTERN.test(notice);
  return isReference ? null : notice;
}
