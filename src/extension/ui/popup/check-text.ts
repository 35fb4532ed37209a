import type { Audit } from '../../../core/audit/audit.ts';
import { describeRendering } from '../../../core/compare/rendering/rendering-tables.ts';
import { formatMutesSection } from '../../../core/presentation/mute-messages.ts';
import { formatPageCheckText } from '../../../core/presentation/page-text.ts';
import { escapeControlCharacters } from '../../../core/text/control-characters.ts';
import type { PageCheck } from '../state/page-check.ts';
import { getRenderingComparison } from '../state/rendering-comparison-cache.ts';
import { getCheckCaveats } from './check-caveats.ts';
import { getCheckedPageFindings } from './page-findings.ts';

export async function formatCheckAsText(check: PageCheck, audit: Audit): Promise<string> {
  const comparison = await getRenderingComparison(check, audit);
  const { findings, mutes } = getCheckedPageFindings(audit);
  const checkText = formatPageCheckText(
    audit,
    findings,
    getCheckCaveats(check, audit),
    comparison && describeRendering(comparison, audit),
  );
  return escapeControlCharacters([checkText, ...formatMutesSection(mutes)].join('\n'));
}
