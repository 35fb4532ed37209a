import type { JSX } from 'preact';
import { readPageText } from '../../../../storage/texts.ts';
import { CrawlerView } from '../../../components/crawler-view.tsx';
import type { PageSectionProps } from './section-props.ts';

export function StoredCopySection({ audit, page, runId }: PageSectionProps): JSX.Element {
  const sourceDescription = page.record?.isRevalidated
    ? 'An earlier crawl’s copy, which the server said had not changed.'
    : 'The copy that this crawl stored.';
  return (
    <CrawlerView
      audit={audit}
      page={page}
      sourceDescription={sourceDescription}
      loadText={() => readPageText(runId, page.id)}
    />
  );
}
