import { getFormKey } from '../parsers/forms/form-key.ts';
import type { Audit } from './audit.ts';
import { evaluateFormOnPage, getFormActionUrl, getSiteForms, type SiteForm } from './site-forms.ts';

export type PageForm = Omit<SiteForm, 'pageUrls'> & { isTabOnly: boolean };

/**
 * Returns the forms of the checked page: those in its fetched HTML, followed by those that are only in the tab's DOM.
 */
export function getPageForms(audit: Audit): PageForm[] {
  const { start, site, view } = audit;
  const forms = new Map<string, PageForm>();
  for (const siteForm of getSiteForms({ ...audit, pages: [start] }))
    forms.set(getFormKey(siteForm.form), { ...siteForm, isTabOnly: false });
  for (const form of site.tabSnapshot?.renderedDom.record.forms ?? []) {
    forms.getOrInsertComputed(getFormKey(form), () => ({
      ...evaluateFormOnPage(view, start, form),
      form,
      action: getFormActionUrl(form, start.url),
      isTabOnly: true,
    }));
  }
  return [...forms.values()];
}
