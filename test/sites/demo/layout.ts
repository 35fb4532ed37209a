import { createHtmlResponse, type ResponseSpec } from '../responses.ts';

export interface ShopPageOptions extends Omit<ResponseSpec, 'body'> {
  title: string;
  body: string;
  /** Markup added to `<head>`. */
  head?: string;
  lang?: string;
}

export const SHOP_HEAD_TAGS = `<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="/assets/shop.css">
<link rel="icon" href="/assets/logo.svg">`;

export const renderRobotsTag = (content: string) => `<meta name="robots" content="${content}">`;
export const renderCanonicalTag = (url: string) => `<link rel="canonical" href="${url}">`;
export const renderParagraphs = (...texts: string[]) => texts.map((text) => `<p>${text}</p>`).join('\n');
export const escapeShopHtml = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

export const createShopPage = ({ title, body, head = '', lang = 'en', ...responseOptions }: ShopPageOptions) =>
  createHtmlResponse(
    `<!doctype html>
<html lang="${lang}">
<head>
${SHOP_HEAD_TAGS}
<title>${title} | Tin &amp; Kettle</title>
${head}
</head>
<body>
<header lang="en">
  <a class="brand" href="/"><img src="/assets/logo.svg" alt="" width="28" height="28">Tin &amp; Kettle</a>
  <nav><a href="/teas">Teas</a> <a href="/brewing">Brewing</a> <a href="/delivery">Delivery</a> <a href="/about">About</a></nav>
  <form action="/search" role="search"><input type="search" name="q" aria-label="Search teas" placeholder="Search teas"> <button>Search</button></form>
</header>
<main>
<h1>${title}</h1>
${body}
</main>
<footer lang="en">A made-up shop for trying Crawlsight. <a href="/">Back to the guide</a></footer>
</body>
</html>
`,
    responseOptions,
  );
