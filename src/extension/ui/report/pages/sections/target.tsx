import type { JSX } from 'preact';
import { getRedirectChain } from '../../../../../core/audit/redirect-chain.ts';
import { isSameUrl } from '../../../../../core/url/url-identity.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import { formatDisplayUrl } from '../../../components/url-link.tsx';
import { LinkedPageRow } from './linked-page-row.tsx';
import type { PageSectionProps } from './section-props.ts';

/** Renders the redirect targets or the canonical URL of `page`. */
export function TargetSection({ audit, page }: PageSectionProps): JSX.Element | null {
  const { redirect, canonical } = page.evidence;
  const targetUrls = redirect
    ? getRedirectChain(audit, page).pages.flatMap(({ evidence }) => evidence.redirect?.targetUrl ?? [])
    : [canonical?.url ?? page.url].filter((url) => !isSameUrl(url, page.url));
  if (targetUrls.length === 0) return null;
  return (
    <Disclosure
      title={redirect ? 'Redirects to' : 'Canonical'}
      summary={formatDisplayUrl(targetUrls.at(-1)!, page.url)}
      isInitiallyOpen
    >
      <ol class="rows">
        {targetUrls.map((url, hopIndex) => (
          <LinkedPageRow key={hopIndex} audit={audit} url={url} />
        ))}
      </ol>
    </Disclosure>
  );
}
