import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getSiteCheckResults } from '../../../../core/findings/site-check-results.ts';
import {
  describeOmittedSiteChecks,
  SITE_CHECK_LABELS,
  SITE_CHECK_OUTCOME_STYLES,
} from '../../../../core/presentation/site-check-messages.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import './site-checks.css';

/** Renders the result of every site check, or nothing if the run has none. */
export function SiteChecks({ audit }: { audit: Audit }): JSX.Element | null {
  const [results, notes] = useMemo(
    () => [getSiteCheckResults(audit), describeOmittedSiteChecks(audit)] as const,
    [audit],
  );
  if (results.length === 0 && notes.length === 0) return null;
  return (
    <section class="site-checks">
      <h2 id="site-checks">Site checks</h2>
      {results.length > 0 && (
        <table aria-labelledby="site-checks">
          <thead>
            <tr>
              {['Check', 'URL', 'Result', 'Detail'].map((label) => (
                <th key={label} scope="col">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {results.map(({ kind, url, outcome, detail }) => {
              const [label, statusLevel] = SITE_CHECK_OUTCOME_STYLES[outcome];
              return (
                <tr key={`${kind} ${url}`}>
                  <td>{SITE_CHECK_LABELS[kind]}</td>
                  <td>
                    <UrlLink url={url} baseUrl={audit.view.resolvedStartUrl} />
                  </td>
                  <td>
                    <StatusLabel statusLevel={statusLevel}>{label}</StatusLabel>
                  </td>
                  <td>{detail}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      )}
      {notes.length > 0 && <p class="muted">{notes.join(' ')}</p>}
    </section>
  );
}
