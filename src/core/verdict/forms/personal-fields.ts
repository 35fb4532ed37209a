import { type FormField, type FormRecord, isTextBox } from '../../parsers/forms/form-record.ts';
import { isButton } from '../../parsers/forms/submission-url.ts';
import { getPathAndQuery } from '../../url/http-url.ts';
import { containsTerm, splitIdentifierWords } from '../../url/term-matching.ts';
import {
  BIRTH_DATE_TERMS,
  CATALOG_TERMS,
  CONTACT_DATA_TERMS,
  NAME_OR_ADDRESS_TERMS,
  PASSWORD_TERMS,
  PERSON_TERMS,
  PERSONAL_DATA_TERMS,
  PRODUCT_TERMS,
  PROMPT_STOP_WORDS,
  SEARCH_TERMS,
} from './form-keywords.ts';

/**
 * Matches the HTML autofill tokens that identify a person. City, postcode and country are excluded because they are
 * often filters.
 */
const PERSONAL_AUTOFILL_PATTERN =
  /(?:^|\s)(?:(?:(?:given|additional|family)-|nick|user)?name|email|impp|street-address|address-line\d|one-time-code|(?:tel|cc|bday|honorific)(?:-[\w-]+)?)(?:\s|$)/i;
const EMAIL_ADDRESS_PATTERN = /[\w.]@[\w-]+\.\w/;

const splitTextsIntoWords = (...texts: (string | undefined)[]): string[][] =>
  texts.map((text) => splitIdentifierWords(text?.slice(0, 200) ?? ''));

const getFieldWordLists = (field: FormField): string[][] =>
  splitTextsIntoWords(field.label, field.placeholder, field.name, field.id);

const hasTermInWordLists = (wordLists: string[][], ...termSets: ReadonlySet<string>[]): boolean =>
  wordLists.some((words) => termSets.some((terms) => containsTerm(words, terms)));

const isSearchBox = (field: FormField): boolean =>
  field.type === 'search' || /^[qsk]$/.test(field.name) || hasTermInWordLists(getFieldWordLists(field), SEARCH_TERMS);

/**
 * Returns true if `field` takes a password. A "show password" toggle changes the type to `text`, so other attributes
 * are checked too.
 */
export const isPasswordField = (field: FormField): boolean =>
  field.type === 'password' ||
  /-password\b/i.test(isSearchBox(field) ? '' : (field.autocomplete ?? '')) ||
  (field.type === 'text' && hasTermInWordLists(getFieldWordLists(field), PASSWORD_TERMS) && !isSearchBox(field));

/** Returns the first field of `form` that requests or contains personal data. */
export function findPersonalField(form: FormRecord): FormField | undefined {
  const isSearchForm =
    hasTermInWordLists(splitTextsIntoWords(form.action ? getPathAndQuery(form.action) : ''), SEARCH_TERMS) ||
    form.fields.some(
      (field) =>
        field.type !== 'hidden' && (isSearchBox(field) || hasTermInWordLists(getFieldWordLists(field), CATALOG_TERMS)),
    );
  return form.fields.find((field) => isPersonalField(field, isSearchForm));
}

function isPersonalField(field: FormField, isSearchForm: boolean): boolean {
  const { type } = field;
  if (type === 'email' || type === 'tel') return true;
  if (type === 'hidden') return EMAIL_ADDRESS_PATTERN.test(field.value);
  if (isButton(field) || type === 'checkbox' || type === 'radio') return false;
  if (PERSONAL_AUTOFILL_PATTERN.test(field.autocomplete ?? '')) return true;
  const wordLists = getFieldWordLists(field);
  if (hasTermInWordLists(wordLists, BIRTH_DATE_TERMS)) return true;
  // A select contains only site-defined values: there, "Phone" is a category and "Last name" is a sort order.
  if (!isTextBox(field) && type !== 'number') return false;
  if (hasTermInWordLists(wordLists, PERSONAL_DATA_TERMS) || EMAIL_ADDRESS_PATTERN.test(field.placeholder ?? ''))
    return true;
  if (isSearchBox(field)) return wordLists.some((words) => CONTACT_DATA_TERMS.has(words.join('')));
  if (hasTermInWordLists(wordLists, CONTACT_DATA_TERMS)) return !hasTermInWordLists(wordLists, PRODUCT_TERMS);
  // Visible text takes precedence over attributes: a field named `name` may be labelled "Plant name".
  const visibleWordLists = field.label || field.placeholder ? wordLists.slice(0, 2) : wordLists;
  return visibleWordLists.some((words) =>
    containsTerm(words, PERSON_TERMS)
      ? containsTerm(words, NAME_OR_ADDRESS_TERMS) && !containsTerm(words, CATALOG_TERMS)
      : !isSearchForm && isUnqualifiedNameOrAddress(words),
  );
}

const isUnqualifiedNameOrAddress = (words: string[]): boolean =>
  NAME_OR_ADDRESS_TERMS.has(words.filter((word) => !PROMPT_STOP_WORDS.has(word) && !/^\d/.test(word)).join(''));
