import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { getPageForms, type PageForm } from '../../../../core/audit/tab-forms.ts';
import { getFormKey } from '../../../../core/parsers/forms/form-key.ts';
import { formatCount } from '../../../../core/text/text-format.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { FormPreview } from '../../components/form-preview.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { isPrivateSession } from '../session.ts';
import { FormProbe } from './form-probe.tsx';

function summarizeForms(forms: PageForm[]): string {
  const fetchedForms = forms.filter(({ isTabOnly }) => !isTabOnly);
  const eligibleCount = fetchedForms.filter(({ reason }) => reason === 'eligible').length;
  const parts = [
    fetchedForms.length > 0 && `A crawler could fill in ${eligibleCount} of ${fetchedForms.length}`,
    forms.length > fetchedForms.length && `${formatCount(forms.length - fetchedForms.length, 'form')} from your tab`,
  ];
  return parts.filter(Boolean).join(', ') || 'None';
}

export function FormsSection({ audit }: { audit: Audit }): JSX.Element | null {
  const forms = getPageForms(audit);
  if (forms.length === 0 && !audit.start.record?.html) return null;
  const isPrivate = isPrivateSession();
  const tabNote = audit.start.record?.html ? 'Only in your tab' : 'Seen in your tab';
  return (
    <Disclosure title="Forms" summary={summarizeForms(forms)}>
      <ul class="rows">
        {forms.map(({ form, action, reason, explanation, isTabOnly }) => (
          <li key={getFormKey(form)}>
            <code>
              {form.method.toUpperCase()} {formatDisplayUrl(action, audit.start.url)}
            </code>
            {isTabOnly && <span class="chip">{tabNote}</span>}
            {reason === 'eligible' ? (
              <StatusLabel statusLevel="good">Eligible</StatusLabel>
            ) : (
              <StatusLabel statusLevel="skipped">Not eligible</StatusLabel>
            )}
            <p class="muted">{explanation}</p>
            {reason === 'eligible' && !isTabOnly && (
              <>
                <FormPreview form={form} page={audit.start.record!} />
                {isPrivate ? (
                  <p class="muted">
                    No probe in a private tab: a crawl is saved to disk, and would outlast this window.
                  </p>
                ) : (
                  <FormProbe audit={audit} formKey={getFormKey(form)} />
                )}
              </>
            )}
          </li>
        ))}
      </ul>
      <p class="muted">{forms.length > 0 ? 'This check submits no form.' : 'This page has no forms.'}</p>
    </Disclosure>
  );
}
