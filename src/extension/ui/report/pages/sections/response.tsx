import { Fragment, type JSX } from 'preact';
import { formatCount } from '../../../../../core/text/text-format.ts';
import { Disclosure } from '../../../components/disclosure.tsx';
import type { PageSectionProps } from './section-props.ts';

const formatMilliseconds = (durationMs: number): string => `${Math.round(durationMs).toLocaleString('en')} ms`;

export function ResponseSection({ page: { record } }: PageSectionProps): JSX.Element | null {
  if (!record?.status) return null;
  const { status, mediaType, html, byteCount, isTruncated, firstByteMs, lastByteMs, fetchedAt, headers } = record;
  const metrics = [
    ['Fetched', new Date(fetchedAt).toLocaleString()],
    ['First byte', formatMilliseconds(firstByteMs)],
    // Only HTML bodies are read, so other responses have no last-byte time or size.
    ...(html
      ? [
          ['Last byte', formatMilliseconds(lastByteMs)],
          ['HTML', `${isTruncated ? 'Over ' : ''}${formatCount(byteCount, 'byte')}`],
        ]
      : []),
  ];
  const summary = [status, mediaType, formatMilliseconds(lastByteMs)].filter(Boolean).join(', ');
  return (
    <Disclosure title="Response" summary={summary}>
      <dl class="figures">
        {metrics.map(([name, value]) => (
          <Fragment key={name}>
            <dt class="muted">{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
      </dl>
      {headers.length > 0 && <code class="quote">{headers.map((header) => header.join(': ')).join('\n')}</code>}
      <p class="muted small">A crawl keeps only the headers that bear on crawling, and never a cookie.</p>
    </Disclosure>
  );
}
