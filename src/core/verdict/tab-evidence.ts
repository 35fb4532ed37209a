import type { PageRecord } from '../model/page-record.ts';
import type { TabSnapshot } from '../model/tab-snapshot.ts';
import type { HtmlRecord } from '../parsers/html/html-record.ts';
import { isSameUrl, normalizeUrlEscapes } from '../url/url-identity.ts';
import { isAppShell, isNearlyEmpty } from './app-shell.ts';
import type { BotProfile } from './bots/bot-profile.ts';
import { type DirectiveSignal, findRestrictionSignals, getMetaTagSignals, getRestrictions } from './directives.ts';
import { type Canonical, getHtmlCanonicals } from './redirects-and-canonicals.ts';

/** The evidence that the user's tab adds to Crawlsight's own fetch of a page. */
export interface TabEvidence {
  /** The directives, and in `canonicals` the canonicals, that a script added. Empty unless the bot runs scripts. */
  signals: DirectiveSignal[];
  canonicals: Canonical[];
  /** Tags in the rendered DOM that would change the verdict, but whose origin or effect is unknown. */
  uncertainTags: string[];
  /** Tags that are in the HTML served to the user, but not in the HTML served to a crawler. */
  userOnlyTags: string[];
  /** True if the raw HTML is an app shell, and the tab contains the content that its scripts rendered. */
  isShellRendered: boolean;
}

export const NO_TAB_EVIDENCE: TabEvidence = {
  signals: [],
  canonicals: [],
  uncertainTags: [],
  userOnlyTags: [],
  isShellRendered: false,
};

interface TagEffect {
  key: string;
  signal?: DirectiveSignal;
  canonical?: Canonical;
}

function getTagEffects(html: HtmlRecord | null, bot: BotProfile, now: number): TagEffect[] {
  const restrictions = Object.entries(getRestrictions(getMetaTagSignals(html, bot), bot, now)) as [
    string,
    DirectiveSignal | null,
  ][];
  return [
    ...restrictions.flatMap(([key, signal]) => (signal ? [{ key, signal }] : [])),
    ...getHtmlCanonicals(html, bot).map((canonical) => ({ key: normalizeUrlEscapes(canonical.url), canonical })),
  ];
}

/** Returns the restricting signals of the meta tags that are in `renderedRecord` but in none of `originalRecords`. */
function findAddedRestrictions(
  renderedRecord: HtmlRecord,
  originalRecords: HtmlRecord[],
  bot: BotProfile,
  now: number,
): [string, DirectiveSignal[]][] {
  const originalTags = originalRecords.flatMap(({ metaTags }) => metaTags);
  const addedMetaTags = renderedRecord.metaTags.filter(
    (tag) => !originalTags.some(({ name, content }) => name === tag.name && content === tag.content),
  );
  return Object.entries(
    findRestrictionSignals(getMetaTagSignals({ ...renderedRecord, metaTags: addedMetaTags }, bot), bot, now),
  );
}

/**
 * Compares `tabSnapshot` with the fetched `record`. A signal that is only in the tab may come from a script, another
 * view or a signed-in session.
 */
export function collectTabEvidence(record: PageRecord, tabSnapshot: TabSnapshot, bot: BotProfile): TabEvidence {
  const getEffectKeys = (html: HtmlRecord | null): Set<string> =>
    new Set(getTagEffects(html, bot, record.fetchedAt).map(({ key }) => key));
  const fetchedKeys = getEffectKeys(record.html);
  const rawHtml = tabSnapshot.rawHtml && !tabSnapshot.isClientNavigated ? tabSnapshot.rawHtml : null;
  const rawHtmlKeys = getEffectKeys(rawHtml?.record ?? null);
  const tabEvidence: TabEvidence = {
    signals: [],
    canonicals: [],
    uncertainTags: [],
    userOnlyTags: [],
    isShellRendered: false,
  };
  const isScriptOriginCertain = rawHtml !== null && !tabSnapshot.hasShownOtherViews && bot.runsScripts === 'yes';

  for (const { key, signal, canonical } of getTagEffects(tabSnapshot.renderedDom.record, bot, record.fetchedAt)) {
    if (fetchedKeys.has(key)) continue;
    const { source } = (signal ?? canonical)!;
    if (rawHtmlKeys.has(key)) tabEvidence.userOnlyTags.push(source);
    else if (isScriptOriginCertain && signal) tabEvidence.signals.push({ ...signal, origin: 'script' });
    else if (isScriptOriginCertain && canonical) tabEvidence.canonicals.push(canonical);
    else if (bot.runsScripts !== 'no') {
      // A self-referencing canonical does not change the verdict if the fetched HTML has no canonical.
      const isRedundantSelfCanonical = isSameUrl(key, record.url) && getHtmlCanonicals(record.html, bot).length === 0;
      if (!isRedundantSelfCanonical) tabEvidence.uncertainTags.push(source);
    }
  }
  if (isScriptOriginCertain && record.html) {
    // A second tag with the same effect does not change the verdict, but still applies after the first is removed.
    for (const [key, signals] of findAddedRestrictions(
      tabSnapshot.renderedDom.record,
      [record.html, rawHtml.record],
      bot,
      record.fetchedAt,
    )) {
      if (!fetchedKeys.has(key) && rawHtmlKeys.has(key)) continue;
      const newSignals = signals.filter(
        (signal) => !tabEvidence.signals.some(({ name, source }) => name === signal.name && source === signal.source),
      );
      tabEvidence.signals.push(...newSignals.map((signal): DirectiveSignal => ({ ...signal, origin: 'script' })));
    }
  }
  tabEvidence.isShellRendered =
    isScriptOriginCertain &&
    isAppShell(rawHtml.record, rawHtml.links.length) &&
    !isNearlyEmpty(tabSnapshot.renderedDom.record, tabSnapshot.renderedDom.links.length);
  return tabEvidence;
}

/**
 * Compares `tabSnapshot` with `record`, a page that was rendered in isolation. That rendering decides the verdict, so a
 * tag that only the tab has belongs to the user's session, or to another view.
 */
export function collectUserOnlyEvidence(record: PageRecord, tabSnapshot: TabSnapshot, bot: BotProfile): TabEvidence {
  if (tabSnapshot.hasShownOtherViews || tabSnapshot.isClientNavigated) return NO_TAB_EVIDENCE;
  const { signals, canonicals, uncertainTags, userOnlyTags } = collectTabEvidence(record, tabSnapshot, bot);
  const sources = [...signals, ...canonicals].map(({ source }) => source);
  return { ...NO_TAB_EVIDENCE, userOnlyTags: [...new Set([...userOnlyTags, ...uncertainTags, ...sources])] };
}

export const serializeIndexingTags = ({ metaTags, canonicals }: HtmlRecord): string =>
  JSON.stringify([
    metaTags.map(({ name, content, inHead }) => [name, content, inHead]),
    canonicals.map(({ url, inHead, isQualified }) => [url, inHead, isQualified]),
  ]);

/** Returns true if the tab's raw HTML can change the verdict for any bot. */
export const isRawHtmlNeeded = ({ html, linkCount }: PageRecord, tabSnapshot: TabSnapshot): boolean =>
  html !== null &&
  (isAppShell(html, linkCount) ||
    serializeIndexingTags(html) !== serializeIndexingTags(tabSnapshot.renderedDom.record));
