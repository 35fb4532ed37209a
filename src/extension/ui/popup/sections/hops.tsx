import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { type AuditedRedirectChain, getRedirectChain } from '../../../../core/audit/redirect-chain.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PageRow } from '../../components/page-row.tsx';

const CHAIN_END_SUFFIXES: Record<AuditedRedirectChain['end'], string> = {
  resolved: '',
  'out-of-audit': ', then on to a URL that was not checked',
  loop: ', in a loop',
  'too-long': ', more than a crawler follows',
  'no-target': ', the last without a usable target',
};

/** Renders the redirect chain that a crawler follows, starting at the first page in `hops`. */
export function HopList({
  hops,
  baseUrl,
  isBusy,
}: {
  hops: AuditedRedirectChain;
  baseUrl: string;
  isBusy: boolean;
}): JSX.Element {
  return (
    <ol class="rows">
      {hops.pages.map((page) => (
        <PageRow key={page.id} page={page} baseUrl={baseUrl} isLoading={isBusy && page.skipReason === 'pending'} />
      ))}
    </ol>
  );
}

export function RedirectsSection({ audit, isBusy }: { audit: Audit; isBusy: boolean }): JSX.Element | null {
  if (audit.start.reason !== 'redirect') return null;
  const hops = getRedirectChain(audit, audit.start);
  const redirectCount = hops.pages.filter(({ reason }) => reason === 'redirect').length;
  return (
    <Disclosure
      title="Redirects"
      summary={formatCount(redirectCount, 'hop') + CHAIN_END_SUFFIXES[hops.end]}
      isInitiallyOpen
    >
      <HopList hops={hops} baseUrl={audit.start.url} isBusy={isBusy} />
    </Disclosure>
  );
}
