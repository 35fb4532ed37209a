import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { getAiAccess } from '../../../../core/audit/ai-access.ts';
import type { AuditedPage } from '../../../../core/audit/audit.ts';
import type { BotVerdict } from '../../../../core/audit/bot-verdicts.ts';
import { getUsageDeclarations } from '../../../../core/audit/usage-declarations.ts';
import {
  DECLARATIONS_CAVEAT,
  describeDeclaration,
  formatAiAccessDetails,
  formatAiAccessSummary,
} from '../../../../core/presentation/ai-access-messages.ts';
import {
  describeSnippetControls,
  NO_SNIPPET_CONTROLS_MESSAGE,
} from '../../../../core/presentation/snippet-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { createLazyComponent } from '../../components/lazy-component.tsx';
import { SourceQuotes } from '../../components/source-quotes.tsx';

const BotResponses = createLazyComponent(async () => (await import('./bot-responses.tsx')).BotResponses);

interface AiAccessProps {
  page: AuditedPage;
  verdicts: BotVerdict[];
  /** True if the URL came from a page, so that it must not be on a private address. */
  isPublicOnly: boolean;
}

export function AiAccessSection({ page, verdicts, isPublicOnly }: AiAccessProps): JSX.Element {
  const snippetControls = describeSnippetControls(verdicts);
  const snippetSuffix = snippetControls.length > 0 ? ' · snippet controls' : '';
  const access = getAiAccess(verdicts);
  const declarations = useMemo(
    () => getUsageDeclarations(page).map(describeDeclaration),
    [page.record, page.policy.record, page.policy.state],
  );
  const declarationSuffix = declarations.length > 0 ? ` · ${formatCount(declarations.length, 'declaration')}` : '';
  return (
    <section class="ai-access" aria-label="AI access">
      <Disclosure
        title="AI access"
        summary={(access ? 'robots.txt: ' : '') + formatAiAccessSummary(access) + declarationSuffix + snippetSuffix}
      >
        {!access && <p>Check again when robots.txt returns a file, or with 404.</p>}
        {formatAiAccessDetails(access).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {declarations.map(({ text, quotes }, index) => (
          <p key={index}>
            {text}
            <SourceQuotes quotes={quotes} />
          </p>
        ))}
        {declarationSuffix && <p class="muted">{DECLARATIONS_CAVEAT}</p>}
        {snippetControls.map(({ text, quotes }) => (
          <p key={text}>
            {text}
            <SourceQuotes quotes={quotes} />
          </p>
        ))}
        {!snippetSuffix && page.index === 'yes' && <p class="muted">{NO_SNIPPET_CONTROLS_MESSAGE}</p>}
        <BotResponses request={{ url: page.url, isPublicOnly }} canRequest={page.record !== null} />
      </Disclosure>
    </section>
  );
}
