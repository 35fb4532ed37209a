import type { JSX } from 'preact';
import { getAnchorTexts } from '../../../../core/audit/anchor-texts.ts';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { formatAnchorTexts } from '../../../../core/presentation/anchor-messages.ts';
import { escapeControlCharacters } from '../../../../core/text/control-characters.ts';
import './anchor-text.css';

interface Props {
  audit: Audit;
  sourcePage: AuditedPage;
  targetUrl: string;
}

/** Renders the anchor texts of the links from `sourcePage` to `targetUrl`, if the run recorded them. */
export function AnchorText({ audit, sourcePage, targetUrl }: Props): JSX.Element | null {
  const text = formatAnchorTexts(getAnchorTexts(audit, sourcePage, targetUrl));
  return text ? <bdi class="anchor-text muted">{escapeControlCharacters(text)}</bdi> : null;
}
