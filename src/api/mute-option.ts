import type { Audit } from '../core/audit/audit.ts';
import { FINDING_RULES, getFindings } from '../core/findings/catalogue.ts';
import { applyMutes, isSameMute, type Mute, type MuteResult } from '../core/findings/mutes.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { normalizeUrl } from '../core/url/http-url.ts';

/** Matches a path, but not a scheme-relative URL. */
const PATH_PATTERN = /^\/(?![/\\])/;

function parseMute(text: string): Mute {
  const [, id = '', url = null] = /^([^=]*)(?:=(.*))?$/s.exec(text.trim())!;
  const ruleIds = new Set(FINDING_RULES.map((rule) => rule.id));
  if (!ruleIds.has(id)) {
    throw new CrawlsightError(
      `--mute takes a finding id, not "${id}". The ids are: ${[...ruleIds].sort().join(', ')}.`,
    );
  }
  if (url !== null && !PATH_PATTERN.test(url) && normalizeUrl(url) === null) {
    throw new CrawlsightError(`--mute ${id}= takes an http or https URL, or a path that starts with /, not "${url}".`);
  }
  return { id, url };
}

/** Validates the `mute` option. Call it before any request. A returned `url` may still be a path. */
export function parseMuteOption(texts: readonly string[] = []): Mute[] {
  if (!Array.isArray(texts) || texts.some((text) => typeof text !== 'string'))
    throw new CrawlsightError('The option `mute` takes an array of strings, such as ["broken-link"].');
  return texts.map(parseMute);
}

/** Returns the findings of `audit` after the mutes of `parseMuteOption`, whose paths are resolved against its site. */
export function getUnmutedFindings(audit: Audit, parsedMutes: Mute[]): MuteResult {
  const mutes = parsedMutes.map(({ id, url }) => ({ id, url: url && normalizeUrl(url, audit.view.resolvedStartUrl) }));
  const uniqueMutes = mutes.filter((mute, index) => mutes.findIndex((other) => isSameMute(mute, other)) === index);
  return applyMutes(getFindings(audit), uniqueMutes);
}
