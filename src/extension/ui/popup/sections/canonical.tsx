import type { JSX } from 'preact';
import type { Audit, AuditedPage } from '../../../../core/audit/audit.ts';
import { getRedirectChain } from '../../../../core/audit/redirect-chain.ts';
import { isSuccess } from '../../../../core/http/status-codes.ts';
import { isSameUrl } from '../../../../core/url/url-identity.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { SourceQuotes } from '../../components/source-quotes.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { HopList } from './hops.tsx';

function summarizeCanonical({ url, evidence: { canonical, canonicals } }: AuditedPage): string {
  if (canonical) return isSameUrl(canonical.url, url) ? 'Self-referencing' : formatDisplayUrl(canonical.url, url);
  return canonicals.length > 0 ? 'Several that conflict' : 'None';
}

export function CanonicalSection({ audit, isBusy }: { audit: Audit; isBusy: boolean }): JSX.Element | null {
  const { start, bot } = audit;
  const { canonical, canonicals, challenge } = start.evidence;
  if (!isSuccess(start.record?.status ?? null) || challenge) return null;
  const sources = [...canonicals, ...(canonical ? [canonical] : [])].map(({ source }) => source);
  const targetPage = canonical && !isSameUrl(canonical.url, start.url) ? audit.findPageByUrl(canonical.url) : undefined;
  return (
    <Disclosure title="Canonical" summary={summarizeCanonical(start)} isInitiallyOpen={targetPage !== undefined}>
      {sources.length === 0 && <p class="muted">The head and the Link header name none that {bot.name} would use.</p>}
      <SourceQuotes quotes={sources} />
      {targetPage && <HopList hops={getRedirectChain(audit, targetPage)} baseUrl={start.url} isBusy={isBusy} />}
    </Disclosure>
  );
}
