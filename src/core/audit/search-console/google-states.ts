/**
 * The names of the states in Search Console's Page indexing report. The first name is the current English one. The
 * others are older English names, and the names in the German, French, Spanish, Portuguese and Japanese interfaces.
 */
const STATE_NAMES = {
  indexed: [
    'Indexed',
    'Submitted and indexed',
    'Indexed, not submitted in sitemap',
    'Envoyée et indexée',
    '送信して登録されました',
  ],
  'indexed-though-blocked': [
    'Indexed, though blocked by robots.txt',
    'robots.txt によりブロックされましたが、インデックスに登録しました',
  ],
  'indexed-without-content': ['Page indexed without content'],
  'server-error': ['Server error (5xx)', 'Erreur serveur (5xx)', 'Erro no servidor (5xx)', 'サーバーエラー（5xx）'],
  'redirect-error': ['Redirect error', 'Erreur liée à des redirections', 'リダイレクト エラー'],
  'robots-blocked': [
    'Blocked by robots.txt',
    'URL blocked by robots.txt',
    'Durch robots.txt-Datei blockiert',
    'Bloquée par le fichier robots.txt',
    'Bloqueada por robots.txt',
    'robots.txt によりブロックされました',
  ],
  noindex: [
    'Excluded by ‘noindex’ tag',
    'URL marked ‘noindex’',
    'Durch „noindex“-Tag ausgeschlossen',
    'Exclue par la balise « noindex »',
    'Excluida por una etiqueta "noindex"',
    'Excluída pela tag "noindex"',
    'noindex タグによって除外されました',
  ],
  unauthorized: ['Blocked due to unauthorized request (401)'],
  forbidden: ['Blocked due to access forbidden (403)', 'Bloqueada devido a acesso proibido (403)'],
  'not-found': [
    'Not found (404)',
    'Nicht gefunden (404)',
    'Introuvable (404)',
    'No se ha encontrado (404)',
    'Não encontrado (404)',
    '見つかりませんでした（404）',
  ],
  'other-4xx': [
    'Blocked due to other 4xx issue',
    'URL blocked due to other 4xx issue',
    '他の 4xx の問題が原因でブロックされました',
  ],
  redirect: [
    'Page with redirect',
    'Seite mit Weiterleitung',
    'Page avec redirection',
    'Página con redirección',
    'Página com redirecionamento',
    'ページにリダイレクトがあります',
  ],
  alternate: [
    'Alternate page with proper canonical tag',
    'Alternative Seite mit richtigem kanonischen Tag',
    'Autre page avec balise canonique correcte',
    'Página alternativa con etiqueta canónica adecuada',
    'Página alternativa com tag canônica adequada',
    '代替ページ（適切な canonical タグあり）',
  ],
  'soft-404': ['Soft 404', 'Erro soft 404', 'ソフト 404'],
  'duplicate-without-canonical': [
    'Duplicate without user-selected canonical',
    '重複しています。ユーザーにより、正規ページとして選択されていません',
  ],
  'duplicate-other-canonical': [
    'Duplicate, Google chose different canonical than user',
    'Duplicada: Google ha elegido una versión canónica diferente a la del usuario',
    '重複しています。Google により、ユーザーがマークしたページとは異なるページが正規ページとして選択されました',
  ],
  crawled: [
    'Crawled - currently not indexed',
    'Gecrawlt – zurzeit nicht indexiert',
    'Explorée, actuellement non indexée',
    'Rastreada: actualmente sin indexar',
    'Rastreada, mas não indexada no momento',
    'クロール済み - インデックス未登録',
  ],
  discovered: [
    'Discovered - currently not indexed',
    'Gefunden – zurzeit nicht indexiert',
    'Détectée, actuellement non indexée',
    'Descubierta: actualmente sin indexar',
    'Detectada, mas não indexada no momento',
    '検出 - インデックス未登録',
  ],
} as const;

export type GoogleState = keyof typeof STATE_NAMES;

/** Removes case, spaces and punctuation from `name`, because exports differ in their quotes and dashes. */
const normalizeStateName = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{P}\p{S}]/gu, '');

/** Returns the state that is named `name`, or null if the name is unknown. */
export function findGoogleState(name: string): GoogleState | null {
  const normalizedName = normalizeStateName(name);
  const hasName = (state: GoogleState): boolean =>
    STATE_NAMES[state].some((candidate) => normalizeStateName(candidate) === normalizedName);
  return (Object.keys(STATE_NAMES) as GoogleState[]).find(hasName) ?? null;
}

export const getGoogleStateName = (state: GoogleState): string => STATE_NAMES[state][0];
