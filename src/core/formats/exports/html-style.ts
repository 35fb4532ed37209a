/** The stylesheet of the HTML report. */
export const HTML_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fff, #1d2021); --surface: light-dark(#f5f7f7, #26292b); --line: light-dark(#dfe4e4, #383d3f);
  --text: light-dark(#1a2122, #e5e9e9); --muted: light-dark(#556163, #a5afb1); --accent: light-dark(#0b6f66, #5bcfc2);
}
.good { --tone: light-dark(#14712f, #68d088); }
.warning { --tone: light-dark(#8a5700, #eebb55); }
.error { --tone: light-dark(#b3261e, #ff938a); }
.skipped { --tone: var(--muted); }
.unknown, .info { --tone: light-dark(#4d5a8c, #aab7ec); }
body { max-width: 1040px; margin: 0 auto; padding: 24px 16px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 22px; }
h2 { margin: 32px 0 10px; padding-bottom: 4px; border-bottom: 1px solid var(--line); font-size: 17px; }
h3 { margin: 0; font-size: 14px; }
p { margin: 6px 0; }
a { color: var(--accent); text-underline-offset: 2px; }
nav a { margin-right: 14px; }
.lead { font-size: 16px; }
.muted, th { color: var(--muted); }
.tag { color: var(--tone); font-weight: 600; }
.caveat, article { margin: 12px 0; padding: 8px 12px; border-left: 3px solid var(--tone); }
.caveat { background: var(--surface); }
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr)); gap: 12px 32px;
  align-items: start; }
table { width: 100%; margin: 6px 0; border-collapse: collapse; table-layout: fixed; font-size: 13px; }
th, td { padding: 3px 10px 3px 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-weight: 600; }
.number { width: 4.5em; text-align: right; font-variant-numeric: tabular-nums; }
svg { width: 100%; height: 10px; fill: var(--tone, var(--accent)); }
summary { padding: 4px 0; cursor: pointer; }
footer { margin-top: 32px; font-size: 12px; }
@media print {
  :root { color-scheme: light; }
  body { max-width: none; padding: 0; font-size: 10pt; }
  table { font-size: 8.5pt; }
  nav { display: none; }
  a { color: inherit; text-decoration: none; }
  h2, h3, summary, article > p { break-after: avoid; }
  tr, .charts { break-inside: avoid; }
  summary { list-style: none; }
  details::details-content { content-visibility: visible; }
}
`;
