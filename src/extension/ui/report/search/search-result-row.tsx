import type { JSX } from 'preact';
import { buildSnippet, getSnippetCandidates } from '../../../../core/audit/search/snippet.ts';
import type { SearchResult } from '../../../../core/presentation/search-results.ts';
import { getTextKey, readTextByKey } from '../../../storage/texts.ts';
import { StatusLabel } from '../../components/status-label.tsx';
import { formatDisplayUrl } from '../../components/url-link.tsx';
import { useAsyncValue } from '../../components/use-async-value.ts';
import { formatPageDetailHash } from '../pages/page-hash.ts';

interface Props {
  result: SearchResult;
  runId: string;
  terms: string[];
  baseUrl: string;
}

export function SearchResultRow({
  result: { page, isRetrievable, label, statusLevel },
  runId,
  terms,
  baseUrl,
}: Props): JSX.Element {
  const title = page.record?.html?.title ?? '';
  const textKey = getTextKey(runId, page);
  const snippet = useAsyncValue(JSON.stringify([textKey, terms]), async () => {
    const blocks = (await readTextByKey(textKey)) ?? [];
    return buildSnippet([...getSnippetCandidates(blocks), title], terms);
  });
  return (
    <li>
      <a href={formatPageDetailHash(page.url)} dir="auto">
        {title || 'No title'}
      </a>
      <span class="url muted">{formatDisplayUrl(page.url, baseUrl)}</span>
      {isRetrievable !== 'yes' && <StatusLabel statusLevel={statusLevel}>{label}</StatusLabel>}
      <p dir="auto">
        {snippet &&
          ('error' in snippet
            ? snippet.error
            : snippet.value.map(({ text, isHighlighted }, index) =>
                isHighlighted ? <mark key={index}>{text}</mark> : text,
              ))}
      </p>
    </li>
  );
}
