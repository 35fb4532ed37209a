import type { JSX } from 'preact';
import type { Audit, AuditedPage } from '../../../core/audit/audit.ts';
import { selectBySource } from '../../../core/model/rendered-page.ts';
import type { TextBlock } from '../../../core/parsers/html/html-record.ts';
import { LINK_SOURCE_LABELS } from '../../../core/presentation/rendering-messages.ts';
import { formatCount } from '../../../core/text/text-format.ts';
import { Disclosure } from './disclosure.tsx';
import { PaginatedList } from './paginated-list.tsx';
import { StatusLabel } from './status-label.tsx';
import { UrlLink } from './url-link.tsx';
import { useAsyncValue } from './use-async-value.ts';
import './crawler-view.css';

interface Props {
  audit: Audit;
  page: AuditedPage;
  /** A sentence that describes the source of the page content. */
  sourceDescription: string;
  /** Loads the page text. Called only after the disclosure is opened. Resolves to null if the text was not stored. */
  loadText: () => Promise<TextBlock[] | null>;
}

const formatMegabytes = (bytes: number): string => `${Number((bytes / 1e6).toFixed(1))} MB`;

function TextBlockList({ blocks }: { blocks: TextBlock[] }): JSX.Element {
  return (
    <PaginatedList items={blocks}>
      {({ level, text }) => (
        <li>
          <span class="muted small">{level > 0 && `H${level}`}</span>
          <span dir="auto">{level > 0 ? <b>{text}</b> : text}</span>
        </li>
      )}
    </PaginatedList>
  );
}

function PageText({ audit: { bot }, page, loadText }: Props): JSX.Element {
  const { byteCount, fetchedAt, isTruncated } = page.record!;
  const loadResult = useAsyncValue(`${fetchedAt} ${page.url}`, loadText);
  if (!loadResult) return <p role="status">Reading the text…</p>;
  if ('error' in loadResult) return <p role="alert">The text could not be read. {loadResult.error}</p>;
  if (!loadResult.value) return <p class="muted">This page’s text was not kept.</p>;
  const [minByteLimit, maxByteLimit] = bot.htmlByteLimitRange;
  const blocks = selectBySource(loadResult.value, page.renderState === 'rendered');
  const blocksWithinLimit = blocks.filter(({ offset = 0 }) => offset <= maxByteLimit);
  const blocksBeyondLimit = blocks.slice(blocksWithinLimit.length);
  return (
    <div class="blocks">
      {blocks.length === 0 && <p class="muted">The HTML holds no text.</p>}
      <TextBlockList blocks={blocksWithinLimit} />
      {(byteCount > maxByteLimit || isTruncated) && (
        <p class="cut">
          <StatusLabel statusLevel="warning">
            {bot.name} stops reading about here, after {formatMegabytes(minByteLimit)} of {isTruncated && 'over '}
            {formatMegabytes(byteCount)}.{blocksBeyondLimit.length > 0 && ' It does not see the text below.'}
          </StatusLabel>
        </p>
      )}
      {blocksBeyondLimit.length > 0 && <TextBlockList blocks={blocksBeyondLimit} />}
    </div>
  );
}

function CrawlerViewContent(props: Props): JSX.Element {
  const { audit, page, sourceDescription } = props;
  const { title, description } = page.record!.html!;
  const isRendered = page.renderState === 'rendered';
  const storedLinks = audit.site.getLinks(page.id);
  // A bot that renders also follows the links that a script removes.
  const links = isRendered ? storedLinks : selectBySource(storedLinks, false);
  return (
    <div class="crawler-view">
      <p class="muted">
        {sourceDescription} {isRendered ? 'Shown after rendering.' : 'No script has run.'}
        {page.crawl === 'no' && ` ${audit.bot.name} may not fetch this page, and so sees none of it.`}
      </p>
      <h3>Title</h3>
      <p dir="auto">{title || <span class="muted">None</span>}</p>
      {description && <h3>Description</h3>}
      {description && <p dir="auto">{description}</p>}
      <h3>Headings and text</h3>
      <PageText {...props} />
      <h3>Links, in the page’s order</h3>
      {links.length === 0 && <p class="muted">None</p>}
      <PaginatedList items={links}>
        {({ url, offset, source }) => (
          <li>
            <UrlLink url={url} baseUrl={page.url} />
            {isRendered && source && <span class="muted">{LINK_SOURCE_LABELS[source]}</span>}
            {offset > audit.bot.htmlByteLimitRange[1] && <span class="muted">Past the size limit</span>}
          </li>
        )}
      </PaginatedList>
    </div>
  );
}

export function CrawlerView(props: Props): JSX.Element | null {
  const { audit, page } = props;
  if (!page.record?.html || page.evidence.challenge) return null;
  const [minByteLimit, maxByteLimit] = audit.bot.htmlByteLimitRange;
  const truncationSuffix =
    page.record.byteCount > maxByteLimit || page.record.isTruncated ? `, cut at ${formatMegabytes(minByteLimit)}` : '';
  return (
    <Disclosure
      title="What the crawler sees"
      summary={formatCount(page.record.html.textLength, 'character') + truncationSuffix}
    >
      <CrawlerViewContent key={page.url} {...props} />
    </Disclosure>
  );
}
