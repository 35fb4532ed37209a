import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import type { ProbeSummary } from '../../../../core/audit/probe-summaries.ts';
import {
  describeProbe,
  INPUT_EFFECT_LABELS,
  LINK_ADVICE,
  PROBE_OUTCOME_LABELS,
} from '../../../../core/presentation/form-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { PageLink } from '../pages/page-link.tsx';
import { GrowthChart } from './growth-chart.tsx';

const EFFECT_STATUS_LEVELS = { mattered: 'good', dropped: 'skipped', untested: 'unknown' } as const;

export function ProbeResultPanel({ audit, summary }: { audit: Audit; summary: ProbeSummary }): JSX.Element {
  const { inputs, words, growth, pageGrowth, pages, only } = summary;
  return (
    <>
      <p>
        <strong>{describeProbe(summary)}</strong> {pages.length > 0 && LINK_ADVICE}
      </p>
      <div class="probe-columns">
        <div>
          <h3>Inputs</h3>
          <ul class="rows">
            {inputs.map(({ name, label, effect }) => (
              <li key={name}>
                {label} <code>{name}</code>{' '}
                <StatusLabel statusLevel={EFFECT_STATUS_LEVELS[effect]}>{INPUT_EFFECT_LABELS[effect]}</StatusLabel>
              </li>
            ))}
          </ul>
        </div>
        {growth.length > 0 &&
          (pages.length > 0 ? (
            <GrowthChart growth={pageGrowth} unit="page" />
          ) : (
            <GrowthChart growth={growth} unit="result" />
          ))}
      </div>
      {words.length > 0 && (
        <Disclosure title="Words tried" summary={formatCount(words.length, 'submission')}>
          <PaginatedList items={words}>
            {({ word, outcome, gain }) => (
              <li>
                <bdi>{word}</bdi>{' '}
                <span class="muted">{gain > 0 ? formatCount(gain, 'new result') : PROBE_OUTCOME_LABELS[outcome]}</span>
              </li>
            )}
          </PaginatedList>
        </Disclosure>
      )}
      {pages.length > 0 && (
        <Disclosure
          title={only ? 'Pages reachable only through a form' : 'Pages found through it'}
          summary={formatCount(pages.length, 'page')}
        >
          <PaginatedList items={pages}>
            {(url) => (
              <li key={url}>
                <PageLink audit={audit} url={url} />
              </li>
            )}
          </PaginatedList>
        </Disclosure>
      )}
    </>
  );
}
