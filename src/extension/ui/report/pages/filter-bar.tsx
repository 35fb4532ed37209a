import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { summarizeOutcomes } from '../../../../core/presentation/outcome-summary.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import {
  DEPTH_FACET_LABELS,
  DISCOVERY_SOURCE_LABELS,
  getCauseFacetKey,
  getStatusOptions,
  SITEMAP_FACET_LABELS,
} from './facets.ts';
import { EMPTY_PAGE_FILTERS } from './page-hash.ts';
import { pageQuery, updatePageQuery } from './query-state.ts';

type FilterOptions = [value: string, optionLabel: string][];
type FilterName = keyof typeof EMPTY_PAGE_FILTERS;

function FilterSelect({
  name,
  label,
  options,
}: {
  name: FilterName;
  label: string;
  options: FilterOptions;
}): JSX.Element {
  const selectedValue = pageQuery.value[name];
  const allOptions: FilterOptions = [['', 'Any'], ...options];
  // Retain the selected cause as an option, because no page may have that cause after the bot changes.
  if (!allOptions.some(([value]) => value === selectedValue))
    allOptions.push([selectedValue, selectedValue.slice(selectedValue.indexOf(':') + 1)]);
  return (
    <label>
      <span class="muted">{label}</span>{' '}
      <select
        name={name}
        value={selectedValue}
        onChange={({ currentTarget }) => updatePageQuery({ [name]: currentTarget.value })}
      >
        {allOptions.map(([value, optionLabel]) => (
          <option key={value} value={value}>
            {optionLabel}
          </option>
        ))}
      </select>
    </label>
  );
}

const getOutcomeOptions = (audit: Audit): FilterOptions =>
  summarizeOutcomes(audit).flatMap(({ outcome, label, causes }): FilterOptions => {
    const causeLabels = causes.map((cause) => cause.label).sort();
    return [
      [outcome, label],
      ...causeLabels.map((cause): FilterOptions[0] => [getCauseFacetKey(outcome, cause), `${label}: ${cause}`]),
    ];
  });

interface Props {
  audit: Audit;
  matchCount: number;
  /** The controls at the end of the bar. */
  children: ComponentChildren;
}

export function FilterBar({ audit, matchCount, children }: Props): JSX.Element {
  const outcomeFilterOptions = useMemo(() => getOutcomeOptions(audit), [audit]);
  const statusOptions = useMemo(() => getStatusOptions(audit.pages), [audit]);
  const isFiltered = (Object.keys(EMPTY_PAGE_FILTERS) as FilterName[]).some((name) => pageQuery.value[name]);
  const totalText = formatCount(audit.pages.length, 'URL');
  return (
    <search aria-label="Pages">
      <div class="bar">
        <input
          type="search"
          aria-label="Search URLs and titles"
          placeholder="Search URLs and titles"
          spellcheck={false}
          value={pageQuery.value.search}
          onInput={({ currentTarget }) => updatePageQuery({ search: currentTarget.value })}
        />
        <FilterSelect name="outcome" label="Outcome" options={outcomeFilterOptions} />
        <FilterSelect name="status" label="Status" options={statusOptions} />
        <FilterSelect name="depth" label="Depth" options={[...DEPTH_FACET_LABELS]} />
        <FilterSelect name="sitemap" label="Sitemap" options={Object.entries(SITEMAP_FACET_LABELS)} />
        <FilterSelect name="via" label="Found by" options={Object.entries(DISCOVERY_SOURCE_LABELS)} />
      </div>
      <div class="bar table-controls">
        {' '}
        <p class="done muted">
          {/* Announce only the filtered count to screen readers, not each page that a running crawl adds. */}
          <span role="status">{isFiltered && `${matchCount.toLocaleString('en')} of `}</span>
          {totalText}
          {audit.omittedUrlCount > 0 && `, and ${audit.omittedUrlCount.toLocaleString('en')} more not listed`}
        </p>
        <button aria-disabled={!isFiltered} onClick={() => updatePageQuery(EMPTY_PAGE_FILTERS)}>
          Clear
        </button>
        {children}
      </div>{' '}
    </search>
  );
}
