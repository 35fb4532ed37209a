import { getOwnValue, type InputOverrides, type ProbeContent } from '../../model/probe-steps.ts';
import type { FormRecord } from '../../parsers/forms/form-record.ts';
import { getFormTarget } from '../../parsers/forms/submission-url.ts';
import type { HtmlLink, TextBlock } from '../../parsers/html/html-record.ts';
import { getPathAndQuery, removeQuery } from '../../url/http-url.ts';
import { buildProbeUrl } from './probe-inputs.ts';

const MAX_LINKS = 1000;
const MAX_BLOCK_LENGTH = 400;
const MAX_TEXT_LENGTH = 30_000;
const CLOCK_TIME_PATTERN = /\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?/g;
const PAGINATION_PARAMETER = /page|offset|start|sort|order/i;
const RECORD_ID_PARAMETER = /(?:^|[_-])(?:id|ID)$|[a-z]Id$/;

export interface FormQuery {
  form: FormRecord;
  overrides: InputOverrides;
}

/**
 * Returns a function that removes echoed form parameters from a URL. It returns null for a link to another page, sort
 * order or view of the results.
 */
export function createLinkNormalizer({ form, overrides }: FormQuery): (url: string) => string | null {
  const action = removeQuery(getFormTarget(form).action ?? '');
  const submittedParameters = new URLSearchParams(buildProbeUrl(form, overrides)?.slice(action.length));
  const inputNames = new Set(form.fields.filter(({ type }) => type !== 'hidden').map(({ name }) => name));
  const nonNumericValues = Object.values(overrides).filter((value) => value && /\D/.test(value));
  // A site with a single front controller serves its records on the form's own path: /index.php?id=7, or ?view=item
  // where the form has a hidden view=search.
  const isRecordParameter = ([name, value]: [string, string]): boolean =>
    !inputNames.has(name) &&
    (submittedParameters.has(name)
      ? !submittedParameters.has(name, value) && /\D/.test(value)
      : RECORD_ID_PARAMETER.test(name));
  const isEchoedParameter = ([name, value]: [string, string]): boolean =>
    value === '' ||
    (inputNames.has(name) && submittedParameters.has(name, value)) ||
    nonNumericValues.includes(value) ||
    value.includes(`${getPathAndQuery(action)}?`);
  return (url) => {
    const path = removeQuery(url);
    if (path === url) return url;
    const parameters = [...new URLSearchParams(url.slice(path.length))];
    if (
      path === action &&
      !parameters.some(isRecordParameter) &&
      parameters.some(([name]) => inputNames.has(name) || PAGINATION_PARAMETER.test(name))
    )
      return null;
    const remainingParameters = parameters.filter((parameter) => !isEchoedParameter(parameter));
    return remainingParameters.length > 0 ? `${path}?${new URLSearchParams(remainingParameters).toString()}` : path;
  };
}

/** Returns a pattern that matches the submitted values and their labels in the form, or null if there are none. */
function createEchoPattern({ form, overrides }: FormQuery): RegExp | null {
  const echoedTexts = form.fields.flatMap(({ name, type, value, label, options }) => {
    const selectedValue = getOwnValue(overrides, name);
    if (options)
      return options
        .filter(
          (option) =>
            option.value === selectedValue ||
            (selectedValue === undefined && (option.selected || option === options[0])),
        )
        .flatMap((option) => [option.value, option.label]);
    return !selectedValue
      ? []
      : type === 'radio' || type === 'checkbox'
        ? value === selectedValue
          ? [value, label]
          : []
        : [selectedValue];
  });
  const sources = echoedTexts
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .map((text) => RegExp.escape(text.toLowerCase()));
  // Require word boundaries only in scripts that separate words with spaces.
  const letter = '[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d]';
  return sources.length > 0 ? new RegExp(`(?<!${letter})(?:${sources.join('|')})(?!${letter})`, 'gu') : null;
}

/** Returns the normalized links and text blocks of a page. `links` must be the page's followed, on-site links. */
export function extractProbeContent(links: HtmlLink[], blocks: TextBlock[], query: FormQuery): ProbeContent {
  const pattern = createEchoPattern(query);
  const texts = new Set<string>();
  let remainingLength = MAX_TEXT_LENGTH;
  for (const block of blocks) {
    const lowerCaseText = block.text.slice(0, MAX_BLOCK_LENGTH).toLowerCase().replace(CLOCK_TIME_PATTERN, ' ');
    const text = (pattern ? lowerCaseText.replace(pattern, ' ') : lowerCaseText)
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
      .trim();
    if ((remainingLength -= text.length) < 0) break;
    if (text) texts.add(text);
  }
  const normalizeLink = createLinkNormalizer(query);
  const normalizedLinks = new Set(links.flatMap(({ url }) => normalizeLink(url) ?? []));
  return { links: [...normalizedLinks].slice(0, MAX_LINKS), texts: [...texts] };
}
