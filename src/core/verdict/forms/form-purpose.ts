import { type FormRecord, isTextBox } from '../../parsers/forms/form-record.ts';
import { buildSubmissionUrl, findDefaultButton, isButton } from '../../parsers/forms/submission-url.ts';
import { COMMAND_KEYS, ROUTE_KEYS } from '../../url/action-keywords.ts';
import { containsTerm, splitIdentifierWords } from '../../url/term-matching.ts';
import { splitUrl, toUrlPart } from '../../url/url-parts.ts';
import { ACCOUNT_PHRASES, ACCOUNT_TERMS, NEWSLETTER_TERMS, SEARCH_TERMS } from './form-keywords.ts';

const MAX_QUOTE_LENGTH = 60;
/** The maximum word count of an endpoint name. A longer path segment is treated as an article slug. */
const MAX_ENDPOINT_WORDS = 4;

const hasSearchWord = (text = ''): boolean => containsTerm(splitIdentifierWords(text), SEARCH_TERMS);

const formatQuotedCause = (subject: string, text: string): string =>
  `${subject} says “${text.slice(0, MAX_QUOTE_LENGTH)}”`;

/** Returns the last two path segments of the submission URL, and the values of its routing parameters. */
function getEndpointNames(form: FormRecord): string[] {
  const url = buildSubmissionUrl(form);
  if (url === null) return [];
  const { segments, parameters } = splitUrl(url);
  const routeValues = parameters
    .filter(([key]) => COMMAND_KEYS.has(key.term) || ROUTE_KEYS.has(key.term))
    .filter(([key]) => form.fields.every(({ name, type }) => name !== key.text || type === 'hidden'))
    .map(([, value]) => value);
  return [...segments.slice(-2).map(({ text }) => text), ...routeValues].filter(
    (name) => splitIdentifierWords(name).length <= MAX_ENDPOINT_WORDS,
  );
}

/**
 * Returns a clause that quotes the evidence that `form` is a sign-in, registration, subscription or contact form, or
 * null if there is none. Evidence for and against a search form is checked from strongest to weakest.
 */
export function findAccountFormCause(form: FormRecord): string | null {
  const textBoxes = form.fields.filter(isTextBox);
  const hasAccountPhrase = (text: string): boolean =>
    containsTerm(splitIdentifierWords(text), ACCOUNT_PHRASES) ||
    (textBoxes.length > 0 && containsTerm(splitIdentifierWords(text), NEWSLETTER_TERMS));
  const isAccountName = (text: string): boolean => hasAccountPhrase(text) || ACCOUNT_TERMS.has(toUrlPart(text).term);

  const submitButton = findDefaultButton(form);
  const caption = submitButton ? submitButton.label || submitButton.value : '';
  if (isAccountName(caption) && !hasSearchWord(caption)) return formatQuotedCause('its button', caption);
  if (textBoxes.some(({ type }) => type === 'search')) return null;

  const labels = textBoxes.flatMap(({ label, placeholder = '' }) => [label, placeholder]);
  const hasSearchLabel = [caption, ...labels].some(hasSearchWord);
  const label = labels.find(hasAccountPhrase);
  if (label && !hasSearchLabel) return formatQuotedCause('a label', label);

  const endpointNames = getEndpointNames(form);
  const hasQueryField = textBoxes.some(({ name }) => /^[qsk]$/.test(name) || hasSearchWord(name));
  if (hasQueryField || endpointNames.some(hasSearchWord)) return null;
  // With a search label, only an account phrase counts: "Find your account" at /login is not a search, but "Find a
  // company" at /register is.
  const endpoint = endpointNames.find((name) =>
    hasSearchLabel ? containsTerm(splitIdentifierWords(name), ACCOUNT_PHRASES) : isAccountName(name),
  );
  if (endpoint) return formatQuotedCause('its action', endpoint);
  if (hasSearchLabel) return null;

  const otherButton = form.fields.find((field) => isButton(field) && isAccountName(field.label));
  if (otherButton) return formatQuotedCause('a button', otherButton.label);
  const namedField = textBoxes.find(({ name }) => hasAccountPhrase(name));
  return namedField ? formatQuotedCause('the name of a field', namedField.name) : null;
}
