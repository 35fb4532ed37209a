import { getRobotsFile } from '../model/robots-record.ts';
import { getFormKey } from '../parsers/forms/form-key.ts';
import type { FormRecord, FormVerdict } from '../parsers/forms/form-record.ts';
import { getFormTarget } from '../parsers/forms/submission-url.ts';
import { getRobotsLineText } from '../parsers/robots/parse-robots.ts';
import { removeQuery } from '../url/http-url.ts';
import { evaluateForm } from '../verdict/forms/evaluate-form.ts';
import type { Verdict } from '../verdict/verdict.ts';
import type { Audit } from './audit.ts';
import type { SiteView } from './site-view.ts';

export interface SiteForm extends FormVerdict {
  form: FormRecord;
  /** The absolute action URL, without its query string. */
  action: string;
  /** The URLs of the pages that contain the form. */
  pageUrls: string[];
}

export const getFormActionUrl = (form: FormRecord, pageUrl: string): string =>
  removeQuery(getFormTarget(form).action ?? pageUrl);

/** Evaluates whether the bot of `view` could submit `form` from `page`. */
export function evaluateFormOnPage(view: SiteView, page: Verdict, form: FormRecord): FormVerdict {
  return evaluateForm(form, {
    nofollow: page.evidence.nofollow !== null,
    isOnSite: (url) => view.isOnSite(url),
    findBlockingRule(url) {
      const policy = view.getRobotsPolicy(url);
      const { answer, line } = policy.checkAccess(url);
      if (answer !== 'no') return null;
      return line > 0
        ? getRobotsLineText(getRobotsFile(policy.record!), line)
        : `robots.txt returned ${policy.record!.status}`;
    },
  });
}

/** Returns the forms in the HTML that the bot reads, deduplicated across pages by `getFormKey`. */
export function getSiteForms({ pages, view, bot }: Audit): SiteForm[] {
  const forms = new Map<string, SiteForm>();
  for (const page of pages) {
    if (page.evidence.challenge) continue;
    for (const form of page.record?.html?.forms ?? []) {
      if (form.offset > bot.htmlByteLimitRange[1]) continue;
      const key = getFormKey(form);
      const existingForm = forms.get(key);
      if (existingForm && existingForm.pageUrls.at(-1) !== page.url) existingForm.pageUrls.push(page.url);
      // The `nofollow` and `robots-blocked` verdicts depend on the page, so evaluate the form again on other pages.
      if (existingForm && existingForm.reason !== 'nofollow' && existingForm.reason !== 'robots-blocked') continue;
      const verdict = evaluateFormOnPage(view, page, form);
      if (existingForm && verdict.reason !== 'eligible') continue;
      const otherPageUrls = existingForm?.pageUrls.slice(0, -1) ?? [];
      forms.set(key, {
        ...verdict,
        form,
        action: getFormActionUrl(form, page.url),
        pageUrls: [page.url, ...otherPageUrls],
      });
    }
  }
  return [...forms.values()];
}
