import {
  type FormContext,
  type FormField,
  type FormReason,
  type FormRecord,
  type FormVerdict,
  getOptionValues,
  isTextBox,
} from '../../parsers/forms/form-record.ts';
import { buildSubmissionUrl, findDefaultButton, getFormTarget, isButton } from '../../parsers/forms/submission-url.ts';
import { COMMAND_TERMS, DESTRUCTIVE_VERBS } from '../../url/action-keywords.ts';
import { findActionUrlCause } from '../../url/action-url.ts';
import { getHost, removeQuery } from '../../url/http-url.ts';
import { containsTerm, splitIdentifierWords } from '../../url/term-matching.ts';
import { SEARCH_TERMS, STATE_CHANGING_BUTTON_TERMS } from './form-keywords.ts';
import { findAccountFormCause } from './form-purpose.ts';
import { findPersonalField, isPasswordField } from './personal-fields.ts';

/**
 * The maximum number of option values that are checked against robots.txt when the form's default URL is disallowed.
 */
const MAX_CHECKED_OPTIONS = 50;

const createFormVerdict = (reason: FormReason, explanation: string): FormVerdict => ({ reason, explanation });

function formatFieldName(field: FormField): string {
  const name = field.label || field.placeholder || field.name || field.id;
  return name ? `“${name.length > 60 ? `${name.slice(0, 60)}…` : name}”` : `of type “${field.type}”`;
}

/** Evaluates whether a polite crawler may submit `form`. No request is sent. */
export function evaluateForm(form: FormRecord, context: FormContext): FormVerdict {
  const { action, method } = getFormTarget(form);
  const passwordField = form.fields.find(isPasswordField);
  if (passwordField)
    return createFormVerdict('password', `The field ${formatFieldName(passwordField)} asks for a password.`);
  if (method === 'post')
    return createFormVerdict('post', 'It is sent by POST, and a polite crawler sends only GET forms.');
  if (method === 'dialog')
    return createFormVerdict('post', 'It only closes a dialog, and a polite crawler sends only GET forms.');
  const fileField = form.fields.find(({ type }) => type === 'file');
  if (fileField) return createFormVerdict('file', `The field ${formatFieldName(fileField)} asks for a file.`);
  const personalField = findPersonalField(form);
  if (personalField)
    return createFormVerdict('personal', `The field ${formatFieldName(personalField)} is for personal data.`);

  const inputs = form.fields.filter(
    (field) => field.name && !field.disabled && !field.readonly && field.type !== 'hidden' && !isButton(field),
  );
  const actionCause =
    findButtonActionCause(form) ??
    (action === null ? null : findFormUrlActionCause(form, action, inputs)) ??
    findAccountFormCause(form);
  if (actionCause)
    return createFormVerdict('action-like', `Sending it may change something or expose a secret: ${actionCause}.`);
  if (action === null) return createFormVerdict('off-site', 'It is not sent to an http or https URL.');
  if (!context.isOnSite(action))
    return createFormVerdict('off-site', `It is sent to another site, ${getHost(action)}.`);
  if (form.nofollow) return createFormVerdict('nofollow', 'The form is marked rel="nofollow".');
  if (context.nofollow) return createFormVerdict('nofollow', 'The page tells crawlers not to follow anything on it.');
  const rule = findRuleBlockingAllUrls(form, inputs, context);
  if (rule !== null) return createFormVerdict('robots-blocked', `robots.txt forbids the URLs it makes: “${rule}”.`);

  const [firstField, ...otherFields] = new Map(
    inputs.filter(canVaryValue).map((field) => [field.name, field]),
  ).values();
  if (!firstField) return createFormVerdict('no-inputs', 'It has no named field that a crawler could fill in.');
  const countSuffix = otherFields.length > 0 ? ` and ${otherFields.length} more` : '';
  return createFormVerdict(
    'eligible',
    `A polite crawler could fill in the field ${formatFieldName(firstField)}${countSuffix}.`,
  );
}

const canVaryValue = (field: FormField): boolean => field.type !== 'select' || getOptionValues(field).length > 0;

function findButtonActionCause(form: FormRecord): string | null {
  const button = findDefaultButton(form);
  if (!button) return null;
  const text = (button.label || button.value).slice(0, 60);
  const words = splitIdentifierWords(text);
  // Search and filter buttons, such as "Remove filters" and "Find homes to buy", only change the listed results.
  if (containsTerm(words, SEARCH_TERMS) || words.some((word) => /^(?:filt|фильтр)/.test(word))) return null;
  return [COMMAND_TERMS, DESTRUCTIVE_VERBS, STATE_CHANGING_BUTTON_TERMS].some((terms) => containsTerm(words, terms))
    ? `its button says “${text}”`
    : null;
}

function findFormUrlActionCause(form: FormRecord, action: string, inputs: FormField[]): string | null {
  const cause = findActionUrlCause(buildSubmissionUrl(form) ?? action);
  if (cause) return cause;
  const actionWithoutQuery = removeQuery(action);
  for (const field of inputs) {
    for (const value of getOptionValues(field)) {
      const optionCause = findActionUrlCause(
        `${actionWithoutQuery}?${new URLSearchParams([[field.name, value]]).toString()}`,
      );
      if (optionCause) return `with one choice of ${formatFieldName(field)}, ${optionCause}`;
    }
  }
  return null;
}

/**
 * Returns the robots.txt rule that disallows the form's default URL, or null if that URL or the URL of any checked
 * option is allowed.
 */
function findRuleBlockingAllUrls(form: FormRecord, inputs: FormField[], context: FormContext): string | null {
  const textEntries = inputs.filter(isTextBox).map(({ name, value }): [string, string[]] => [name, [value || 'a']]);
  const findRuleForEntries = (...selectedEntries: [string, string[]][]): string | null => {
    const url = buildSubmissionUrl(form, new Map([...textEntries, ...selectedEntries]));
    return url === null ? null : context.findBlockingRule(url);
  };
  const rule = findRuleForEntries();
  if (rule === null) return null;
  const optionEntries = inputs.flatMap((field) =>
    getOptionValues(field).map((value): [string, string[]] => [field.name, [value]]),
  );
  return optionEntries.slice(0, MAX_CHECKED_OPTIONS).every((optionEntry) => findRuleForEntries(optionEntry) !== null)
    ? rule
    : null;
}
