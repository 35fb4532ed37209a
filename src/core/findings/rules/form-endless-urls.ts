import type { Audit } from '../../audit/audit.ts';
import { detectUnboundedForm, type UnboundedForm } from '../../audit/form-disallow-rules.ts';
import { getSiteForms } from '../../audit/site-forms.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';

const findUnboundedForms = (audit: Audit): UnboundedForm[] =>
  getSiteForms(audit).flatMap((form) => detectUnboundedForm(audit, form) ?? []);

export const formEndlessUrlsRule: FindingRule = {
  id: 'form-endless-urls',
  severity: 'warning',
  title: 'Indexable form result pages',
  why: 'Any word makes another page, and anyone can link to one. Crawlers spend crawl budget on them.',
  fix: 'Add a noindex to its results. Once they have left the index and the pages behind the form are linked or listed, disallow them in robots.txt.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: (audit) =>
    findUnboundedForms(audit).map(({ indexableUrls }) => ({
      url: indexableUrls[0]!,
      detail: 'This form result is indexable.',
    })),
};
