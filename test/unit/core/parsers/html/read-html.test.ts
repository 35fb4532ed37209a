import { describe, expect, test } from 'vitest';
import { HTML_LIMITS } from '../../../../../src/core/parsers/html/html-limits.ts';
import { LINK_FLAGS } from '../../../../../src/core/parsers/html/html-record.ts';
import { parseHtmlBytes, parseHtmlText } from '../../../../../src/core/parsers/html/parse-html.ts';

const SITE_ORIGIN = 'https://site.test';
const PAGE_URL = `${SITE_ORIGIN}/page`;
const NOINDEX_TAG = '<meta name=robots content=noindex>';
const parseMarkup = (html) => parseHtmlText(html, PAGE_URL, 'UTF-8');
const parseRecord = (html) => parseMarkup(html).record;
const getLinkPaths = ({ links }) => links.map((link) => link.url.slice(SITE_ORIGIN.length));
const repeatMarkup = (count, createMarkup) => Array.from({ length: count }, (_, index) => createMarkup(index)).join('');

describe('head', () => {
  test.each([
    ['<head><div></div>', '<div>', false],
    ['<head>oops', 'text', false],
    ['<head></head>', null, true],
    ['<head></head><div>', null, false],
    ['<head><noscript><img src=x>text<iframe src=y></noscript>', null, true],
    ['<head><template><div>x</div></template>', null, true],
  ])('detects the end of the head after %s', (precedingMarkup, headEndedBy, inHead) => {
    expect(parseRecord(precedingMarkup + NOINDEX_TAG)).toMatchObject({
      headEndedBy,
      metaTags: [{ inHead, source: NOINDEX_TAG }],
    });
  });

  test('stores meta tags that match by name or directive, and excludes descriptive text', () => {
    const { metaTags, description } =
      parseRecord(`<meta name=" GoogleBot " content=noindx><meta name=ChatGPT-User content=none>
      <meta name=description content="How noindex works"><meta name=format-detection content="telephone=no">`);
    expect(metaTags.map((meta) => meta.name)).toEqual(['googlebot', 'chatgpt-user']);
    expect(description).toBe('How noindex works');
  });

  test('ignores and records a tag with curly quotes', () => {
    const tags = ['<meta name=“robots” content=“noindex”>', '<link rel=“canonical” href=“/a”>'];
    expect(parseRecord(tags.join(''))).toMatchObject({ curlyQuotedTags: tags, metaTags: [], canonicals: [] });
  });

  test('extracts link elements, refreshes and scripts', () => {
    expect(
      parseRecord(`<html lang=pt><link rel=canonical href=/c media=print><link rel=alternate hreflang=de href=/de>
      <link rel=stylesheet href=s.css><script src=a.js></script><script type=application/ld+json>{}</script>
      <noscript><meta http-equiv=Refresh content="0;url=/plain"></noscript>`),
    ).toMatchObject({
      lang: 'pt',
      canonicals: [{ url: `${SITE_ORIGIN}/c`, isQualified: true }],
      alternates: [{ hreflang: 'de', url: `${SITE_ORIGIN}/de`, isAbsolute: false }],
      resourceUrls: [`${SITE_ORIGIN}/s.css`, `${SITE_ORIGIN}/a.js`],
      scriptCount: 1,
      refreshes: [{ delaySeconds: 0, url: `${SITE_ORIGIN}/plain`, inNoscript: true }],
    });
  });
});

describe('body', () => {
  test('lists each pair of URL and flags once', () => {
    const { links } = parseMarkup('<a href=a#1><a href=/a#2><a href=a rel="UGC nofollow"><a href=mailto:a@site.test>');
    expect(links.map((link) => [link.flags, link.offset])).toEqual([
      [0, 12],
      [LINK_FLAGS.ugc | LINK_FLAGS.nofollow, 54],
    ]);
  });

  test('includes the content of a declarative shadow root and excludes that of a template', () => {
    const parsedDocument =
      parseMarkup(`<div><template shadowrootmode=open>${NOINDEX_TAG}<a href=in>Shown</a><form></form></template></div>
      <template><a href=out>Inert</a><form></form></template>`);
    expect(getLinkPaths(parsedDocument)).toEqual(['/in']);
    expect(parsedDocument).toMatchObject({
      blocks: [{ text: 'Shown' }],
      record: { metaTags: [], forms: [{ action: PAGE_URL }] },
    });
  });

  test('extracts text as blocks and excludes invisible content', () => {
    const parsedDocument =
      parseMarkup(`<h1>One <i>t</i>wo</h1><style>x</style><p>a &amp;\n b<noscript><a href=n>Enable</a></noscript>
      <svg><title>icon</title></svg><p><!--noindex-->hid<!--/noindex--> <noindex>den</noindex>`);
    expect(parsedDocument.blocks).toEqual([
      { level: 1, text: 'One two', tagBoundaries: [5] },
      { level: 0, text: 'a & b' },
      { level: 0, text: 'hid den' },
    ]);
    expect(parsedDocument.record).toMatchObject({ h1: 'One two', title: null, textLength: 21, noindexLength: 6 });
    expect(getLinkPaths(parsedDocument)).toEqual(['/n']);
  });

  test('textHash depends only on the text', () => {
    expect(parseRecord('<p>a<p>b').textHash).toBe(parseRecord('<div> a  b</div>').textHash);
    expect(parseRecord('a b').textHash).not.toBe(parseRecord('b a').textHash);
  });

  test('a nested script tag in an escaped script does not close the outer script', () => {
    expect(getLinkPaths(parseMarkup('<script><!--<script></script><a href=no>--></script><a href=yes>'))).toEqual([
      '/yes',
    ]);
  });
});

describe('forms', () => {
  const getFieldNames = (html) =>
    parseRecord(html).forms.map((form) => form.fields.map((field) => field.name).join(''));

  test.each([
    ['<form><input name=a><form><input name=b></form><input name=c>', ['ab']],
    ['<input name=a form=f><form id=f><input name=b form=gone></form><input name=c form=f>', ['ac']],
    ['<table><form><tr><td><input name=a></td></tr></form></table><input name=b>', ['a']],
    ['<div><form></div><input name=a>', ['a']],
    ['<form><div></form><input name=a></div><input name=b>', ['a']],
  ])('resolves the form owner of each field in %s', (html, expected) => expect(getFieldNames(html)).toEqual(expected));

  test('resolves field labels', () => {
    const [form] =
      parseRecord(`<form><label>Sort <select><option>A</select></label><input id=e><label for=e>E-mail</label>
      <input aria-labelledby=t><b id=t>Town</b><input aria-label=Find><button> Go <b>on</b></button><input type=submit value=OK>`).forms;
    expect(form.fields.map((field) => field.label)).toEqual(['Sort', 'E-mail', 'Town', 'Find', 'Go on', 'OK']);
  });

  test('extracts values, options and disabled controls', () => {
    const [form] = parseRecord(`<base href=/b/><form method=POST accept-charset="bad latin1">
      <fieldset disabled><legend><input type=checkbox></legend><input type=odd></fieldset><textarea>\n&lt;a></textarea>
      <select><option value=1 selected>One<optgroup disabled><option>No<optgroup><option> T wo <option disabled>No</select>
      <button formaction=x formmethod=get>`).forms;
    expect(form).toMatchObject({ action: PAGE_URL, method: 'post', charset: 'windows-1252' });
    expect(form.fields[0].disabled).toBeUndefined();
    expect(form.fields).toMatchObject([
      { value: 'on' },
      { type: 'text', disabled: true },
      { value: '<a>' },
      {
        options: [
          { value: '1', label: 'One', selected: true },
          { value: 'T wo', selected: false },
        ],
      },
      { type: 'submit', formAction: `${SITE_ORIGIN}/b/x`, formMethod: 'get' },
    ]);
  });
});

describe('encodings', () => {
  test.each([
    ['windows-1251', '\xec', '/%D0%BC?q=%EC'],
    ['shift_jis', '\x93\xfa', '/%E6%97%A5?q=%93%FA'],
  ])(
    'in a %s document, the path is encoded as UTF-8 and the query in the document encoding',
    (charset, encodedCharacter, expected) => {
      const bytes = Buffer.from(
        `<!--${' '.repeat(2000)}--><meta charset=${charset}><a href="/${encodedCharacter}?q=${encodedCharacter}">`,
        'latin1',
      );
      expect(getLinkPaths(parseHtmlBytes(bytes, PAGE_URL, 'text/html'))).toEqual([expected]);
    },
  );

  test.each(['utf8', 'utf16le'])('a %s byte order mark takes precedence over the Content-Type charset', (encoding) => {
    const bytes = Buffer.from(`\uFEFF<title>é</title>${NOINDEX_TAG}`, encoding);
    expect(parseHtmlBytes(bytes, PAGE_URL, 'text/html;charset=latin1').record).toMatchObject({
      title: 'é',
      metaTags: [{ inHead: true, offset: bytes.length }],
    });
  });

  test('supports self-closing tags and CDATA in XHTML', () => {
    const bytes = Buffer.from(
      `<?xml version="1.0"?><head><script src="a.js"/>${NOINDEX_TAG}</head><p><![CDATA[a > b]]></p>`,
    );
    expect(parseHtmlBytes(bytes, PAGE_URL, 'application/xhtml+xml')).toMatchObject({
      record: { metaTags: [{ inHead: true }] },
      blocks: [{ text: 'a > b' }],
    });
    expect(parseHtmlBytes(bytes, PAGE_URL, 'text/html').record.metaTags).toEqual([]);
  });
});

describe('pathological input', () => {
  test.each([
    '<div>',
    '<b><p></i>',
    '<svg></x>',
    '<![CDATA[>',
    '<noscript></noscript>',
    '<label>x<input>',
    '<table><td>',
    '</a b>',
    '<a><div>',
  ])('parses 100,000 repetitions of %s', (fragment) =>
    expect(parseRecord(`<form>${fragment.repeat(100_000)}${NOINDEX_TAG}`).metaTags).toHaveLength(1),
  );

  test('extracts 100,000 links', () =>
    expect(parseMarkup(repeatMarkup(100_000, (index) => `<a href=${index}>`)).links).toHaveLength(100_000));

  test('limits the link count if the base URL is very long', () => {
    const { links } = parseMarkup(
      `<base href="/${'a'.repeat(1e6)}/">${repeatMarkup(10_000, (index) => `<a href=${index}>`)}`,
    );
    expect(links.length).toBeLessThan(100);
  });

  test('limits never drop a noindex or a password field', () => {
    const { metaTags, forms } =
      parseRecord(`${repeatMarkup(5000, (index) => `<meta name=robots content="max-snippet:${index}">`)}
      <meta name=robots content="${'all,'.repeat(1e5)}${' '.repeat(1e6)}noindex"><form>${'<input>'.repeat(5000)}<input type=password>`);
    expect(metaTags).toHaveLength(HTML_LIMITS.maxTagCount + 1);
    expect(metaTags.at(-1).content).toMatch(/^[al,]{1,1001}noindex$/);
    expect(forms[0].fields).toHaveLength(HTML_LIMITS.maxFieldCount + 1);
    expect(forms[0].fields.at(-1).type).toBe('password');
  });
});
