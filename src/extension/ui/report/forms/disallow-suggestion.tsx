import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { detectUnboundedForm, suggestFormRules } from '../../../../core/audit/form-disallow-rules.ts';
import type { SiteForm } from '../../../../core/audit/site-forms.ts';
import { Note } from '../../components/note.tsx';
import { PageLink } from '../pages/page-link.tsx';
import { SuggestedRules } from '../workbench/suggested-rules.tsx';

export function DisallowSuggestion({ audit, form }: { audit: Audit; form: SiteForm }): JSX.Element | null {
  const advice = useMemo(() => {
    const unboundedForm = detectUnboundedForm(audit, form);
    return unboundedForm && { url: unboundedForm.indexableUrls[0]!, ...suggestFormRules(audit, unboundedForm) };
  }, [audit, form]);
  if (!advice) return null;
  return (
    <>
      <Note icon="warning">
        It generates endless indexable URLs, such as <PageLink audit={audit} url={advice.url} />. Link or list the pages
        behind it first, and then disallow its results or add a noindex to them.
      </Note>
      <SuggestedRules audit={audit} suggestion={advice} />
    </>
  );
}
