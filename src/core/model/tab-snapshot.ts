import type { HtmlLink, HtmlRecord } from '../parsers/html/html-record.ts';

export interface ParsedDocument {
  record: HtmlRecord;
  links: HtmlLink[];
}

/** A snapshot of the document in the user's tab. It is never persisted. */
export interface TabSnapshot {
  url: string;
  /** The HTTP status of the tab's document; null if it is unknown, or if the document was loaded from another URL. */
  status: number | null;
  /** True if the tab reached `url` by client-side navigation, without loading a document. */
  isClientNavigated: boolean;
  /**
   * True if the document may have displayed another route or fragment, so the DOM may differ from that of a fresh load.
   */
  hasShownOtherViews: boolean;
  /** The current DOM. */
  renderedDom: ParsedDocument;
  /** The HTML response that the tab received, or null if it is not in the browser cache. */
  rawHtml: ParsedDocument | null;
  /** The URLs of the scripts and data that the document has requested. */
  resourceUrls: string[];
  /** True if an isolated render is possible. The tab then cannot show that a script-dependent page is indexable. */
  awaitsRender?: boolean;
}

/** A tab snapshot, with details of the navigation that loaded its document. */
export interface TabVisit {
  tabSnapshot: TabSnapshot;
  /** The response was received between `startedAt` and `parsedAt`, in epoch milliseconds. */
  startedAt: number;
  parsedAt: number;
  /** True if the response may have come from the site's service worker instead of the server. */
  isServiceWorkerControlled: boolean;
  isReload: boolean;
}
