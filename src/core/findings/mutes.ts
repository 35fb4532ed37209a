import { isSameUrl, UrlSet } from '../url/url-identity.ts';
import type { Finding } from './finding.ts';

/** A user's request to exclude a finding, or one URL of it, from reports and from the gate. */
export interface Mute {
  /** The id of the finding. */
  id: string;
  /** Null to mute every URL of the finding. */
  url: string | null;
}

/** A mute with its effect on one audit. */
export interface AppliedMute extends Mute {
  /** The finding's title, or null if the audit has no such finding. */
  title: string | null;
  /** The number of the finding's URLs that the mute matches. */
  urlCount: number;
}

export interface MuteResult {
  /** The findings without their muted instances. A finding with no remaining instance is omitted. */
  findings: Finding[];
  mutes: AppliedMute[];
}

export const isSameMute = (first: Mute, second: Mute): boolean =>
  first.id === second.id && isSameUrl(first.url, second.url);

export function applyMutes(findings: Finding[], mutes: readonly Mute[]): MuteResult {
  const mutesById = Map.groupBy(mutes, ({ id }) => id);
  const findingsById = new Map(findings.map((finding) => [finding.id, finding]));
  return {
    findings: findings.flatMap((finding) => {
      const findingMutes = mutesById.get(finding.id);
      if (!findingMutes) return finding;
      if (findingMutes.some(({ url }) => url === null)) return [];
      const mutedUrls = new UrlSet(findingMutes.map(({ url }) => url!));
      const instances = finding.instances.filter(({ url }) => !mutedUrls.has(url));
      return instances.length > 0 ? { ...finding, instances } : [];
    }),
    mutes: [...mutesById].flatMap(([id, findingMutes]) => {
      const finding = findingsById.get(id);
      const findingUrls = new UrlSet(finding?.instances.map(({ url }) => url));
      return findingMutes.map(({ url }) => ({
        id,
        url,
        title: finding?.title ?? null,
        urlCount: url === null ? findingUrls.size : Number(findingUrls.has(url)),
      }));
    }),
  };
}
