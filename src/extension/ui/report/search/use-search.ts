import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';
import { parseSearchTerms } from '../../../../core/audit/search/word-matching.ts';
import { getTextKey } from '../../../storage/texts.ts';
import type { SearchWorkerRequest, SearchWorkerResponse } from './search-messages.ts';

/**
 * Returns the latest response of the search worker for one run. The worker starts loading page texts before a query is
 * entered.
 */
export function useSearch(runId: string, audit: Audit, query: string): SearchWorkerResponse | null {
  const [response, setResponse] = useState<SearchWorkerResponse | null>(null);
  const worker = useMemo(() => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }), []);
  useEffect(() => {
    worker.addEventListener('message', ({ data }: MessageEvent<SearchWorkerResponse>) =>
      // Retain the displayed results while the worker loads new pages from a running crawl.
      setResponse((currentResponse) =>
        currentResponse?.type === 'matches' && data.type === 'progress' ? currentResponse : data,
      ),
    );
    worker.addEventListener('error', () => setResponse({ type: 'fault', message: 'Its worker stopped.' }));
    return () => worker.terminate();
  }, [worker]);
  useEffect(() => {
    const pages = audit.pages.flatMap((page) =>
      page.record?.html ? { ...getTextKey(runId, page), title: page.record.html.title ?? '' } : [],
    );
    worker.postMessage({ runId, pages, terms: parseSearchTerms(query) } satisfies SearchWorkerRequest);
  }, [worker, audit, query]);
  return response;
}
