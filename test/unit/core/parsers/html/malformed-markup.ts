import * as fc from 'fast-check';

// Excludes <noscript>, whose content is deliberately parsed as markup, and <select>, for which parse5 implements older
// parsing rules than browsers do.
const TAG_NAMES =
  `html head body div p span b li ul h1 title textarea script style iframe noframes xmp template svg math
  foreignObject desc mi g table tr td form label button a br img SCRIPT`.split(/\s+/);
const SYNTAX_FRAGMENTS = `<!-- --> --!> <!--> <! <? > < </ " ' = / & &amp; &#32; text <![CDATA[ ]]> <!doctype`.split(
  ' ',
);

const tagArbitrary = fc
  .tuple(fc.constantFrom(...TAG_NAMES), fc.constantFrom('<%>', '<%>', '</%>', '</%>', '<%/>', '</% a=">">'))
  .map(([name, template]) => template.replace('%', name));
const signalTagArbitrary = fc
  .tuple(
    fc.constantFrom(
      '<meta name=robots content="noindex, %">',
      '<META content=% NAME="robots" content=other>',
      '<link rel=canonical href=c%>',
      '<base href="/b%/">',
      '<base target=%>',
      '<a href="l%?a=1&amp;b&copy=2#f">',
      "<area href='/r%' href=no>",
      '<title>t% &lt;</title>',
      '<form action=f%>',
    ),
    fc.nat(99),
  )
  .map(([template, number]) => template.replace('%', String(number)));
export const malformedMarkupArbitrary = fc
  .array(
    fc.oneof(
      { arbitrary: tagArbitrary, weight: 5 },
      { arbitrary: signalTagArbitrary, weight: 3 },
      fc.constantFrom(' ', '\n', ...SYNTAX_FRAGMENTS),
    ),
    { maxLength: 30, size: 'max' },
  )
  .map((parts) => parts.join(''));
