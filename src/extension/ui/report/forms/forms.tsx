import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getProbeSummaries } from '../../../../core/audit/probe-summaries.ts';
import { getSiteForms, type SiteForm } from '../../../../core/audit/site-forms.ts';
import { DEFAULT_MAX_SUBMISSIONS } from '../../../../core/model/settings.ts';
import { getFormKey } from '../../../../core/parsers/forms/form-key.ts';
import { FORM_MISSING_MESSAGE } from '../../../../core/presentation/form-messages.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { EmptyState } from '../../components/empty-state.tsx';
import { FormPreview } from '../../components/form-preview.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { NoCrawlState } from '../crawl/no-crawl-state.tsx';
import { PageLink } from '../pages/page-link.tsx';
import type { ViewProps } from '../view.ts';
import { DisallowSuggestion } from './disallow-suggestion.tsx';
import { PROBE_PAGE_LIMIT_INCREMENT, ProbeButton } from './probe-button.tsx';
import { ProbeResultPanel } from './probe-result.tsx';
import './forms.css';

function FormEntry({ report, audit, siteForm }: ViewProps & { audit: Audit; siteForm: SiteForm }): JSX.Element {
  const { form, action, reason, explanation, pageUrls } = siteForm;
  const key = getFormKey(form);
  const summary = getProbeSummaries(audit).get(key);
  const isEligible = reason === 'eligible';
  return (
    <li>
      <h2>
        <code>
          {form.method.toUpperCase()} {formatDisplayUrl(action, audit.view.resolvedStartUrl)}
        </code>{' '}
        {isEligible ? (
          <StatusLabel statusLevel="good">Eligible</StatusLabel>
        ) : (
          <StatusLabel statusLevel="skipped">Not eligible</StatusLabel>
        )}
      </h2>
      <p class="muted">
        {explanation} On <PageLink audit={audit} url={pageUrls[0]!} />
        {pageUrls.length > 1 && ` and ${formatCount(pageUrls.length - 1, 'other page')}`}.
      </p>
      {isEligible && <FormPreview form={form} page={audit.findPageByUrl(pageUrls[0]!)!.record!} />}
      {isEligible && summary !== null && (
        <ProbeButton report={report} form={key}>
          {summary ? 'Probe further' : 'Probe this form'}
        </ProbeButton>
      )}
      {summary === null && <p>{FORM_MISSING_MESSAGE}</p>}
      {summary && <ProbeResultPanel audit={audit} summary={summary} />}
      <DisallowSuggestion audit={audit} form={siteForm} />
    </li>
  );
}

export function FormsView({ report }: ViewProps): JSX.Element {
  const audit = report.audit.value;
  if (!audit) return <NoCrawlState report={report} />;
  const { eligible: eligibleForms = [], others: otherForms = [] } = Object.groupBy(getSiteForms(audit), ({ reason }) =>
    reason === 'eligible' ? 'eligible' : 'others',
  );
  const forms = [...eligibleForms, ...otherForms];
  if (forms.length === 0) {
    return (
      <EmptyState icon="info" title="No forms">
        <p>The pages fetched hold none. Forms that scripts draw are not seen.</p>
      </EmptyState>
    );
  }
  return (
    <div class="forms">
      <p>
        A polite crawler could fill in {eligibleForms.length} of {formatCount(forms.length, 'form')}.{' '}
        {eligibleForms.length > 0 &&
          `A probe continues this crawl, at its pace, for up to ${DEFAULT_MAX_SUBMISSIONS} more submissions. If its page limit is reached, that is raised by ${PROBE_PAGE_LIMIT_INCREMENT}.`}
      </p>
      {eligibleForms.length > 1 && (
        <ProbeButton report={report} form={null}>
          Probe all eligible forms
        </ProbeButton>
      )}
      <PaginatedList items={forms}>
        {(siteForm) => <FormEntry key={getFormKey(siteForm.form)} report={report} audit={audit} siteForm={siteForm} />}
      </PaginatedList>
    </div>
  );
}
