import type { HtmlLink } from '../parsers/html/html-record.ts';

/** For each link of a page, in the order of its `PackedLinks`, an index into `AnchorTextTable.entries`. */
export type AnchorIds = Uint32Array<ArrayBuffer>;

type LinkAnchorTexts = Pick<HtmlLink, 'anchorTexts' | 'renderedAnchorTexts'>;

/** The capacity of the table in characters. Once it is full, a page with a new anchor text is stored without any. */
const MAX_ANCHOR_TABLE_LENGTH = 20_000_000;
/** Separates `anchorTexts` from `renderedAnchorTexts` in an entry. */
const READING_SEPARATOR = '\t';

/** Interns the anchor texts of a site, most of which its templates repeat on every page. */
export class AnchorTextTable {
  readonly entries: string[] = [];
  /** Indexes `entries` on demand, because only a crawl needs it and a report must open quickly. */
  readonly #idsByEntry = new Map<string, number>();
  #indexedCount = 0;
  #totalLength = 0;

  get isFull(): boolean {
    this.#indexEntries();
    return this.#totalLength >= MAX_ANCHOR_TABLE_LENGTH;
  }

  /** Returns the ids of the anchor texts of `links`, or null if any is unknown or the table is full. */
  internLinks(links: LinkAnchorTexts[]): AnchorIds | null {
    const anchorIds = new Uint32Array(links.length);
    for (const [index, { anchorTexts, renderedAnchorTexts }] of links.entries()) {
      if (anchorTexts === undefined) return null;
      const id = this.#internEntry(
        renderedAnchorTexts === undefined ? anchorTexts : anchorTexts + READING_SEPARATOR + renderedAnchorTexts,
      );
      if (id === null) return null;
      anchorIds[index] = id;
    }
    return anchorIds;
  }

  #indexEntries(): void {
    for (; this.#indexedCount < this.entries.length; this.#indexedCount++) {
      const storedEntry = this.entries[this.#indexedCount]!;
      this.#idsByEntry.set(storedEntry, this.#indexedCount);
      this.#totalLength += storedEntry.length;
    }
  }

  #internEntry(entry: string): number | null {
    this.#indexEntries();
    const id = this.#idsByEntry.get(entry);
    if (id !== undefined) return id;
    // Clone the entry, because a slice of a document would retain the entire document in memory.
    return this.isFull ? null : this.entries.push(structuredClone(entry)) - 1;
  }

  getEntry(id: number): LinkAnchorTexts {
    const entry = this.entries[id]!;
    const separatorIndex = entry.indexOf(READING_SEPARATOR);
    return separatorIndex < 0
      ? { anchorTexts: entry }
      : { anchorTexts: entry.slice(0, separatorIndex), renderedAnchorTexts: entry.slice(separatorIndex + 1) };
  }
}
