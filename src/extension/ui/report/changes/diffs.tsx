import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { diffRobotsLines } from '../../../../core/compare/draft/line-diff.ts';
import { getLiveRobotsText, hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import type { RobotsChange } from '../../../../core/compare/runs/compare-runs.ts';
import { diffRowWords, pairChangedRows } from '../../../../core/compare/runs/word-diff.ts';
import { isUnavailableStatus } from '../../../../core/http/status-codes.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import type { TextBlock } from '../../../../core/parsers/html/html-record.ts';
import { readTextByKey, type TextKey } from '../../../storage/texts.ts';
import { DiffLine } from '../../components/diff-line.tsx';
import { Disclosure } from '../../components/disclosure.tsx';
import { PaginatedList } from '../../components/paginated-list.tsx';
import { useAsyncValue } from '../../components/use-async-value.ts';
import './diffs.css';

function LineDiffList({ before, after }: { before: string; after: string }): JSX.Element {
  const rows = useMemo(() => diffRobotsLines(before, after), [before, after]);
  const pairedRows = useMemo(() => pairChangedRows(rows), [rows]);
  if (rows.length === 0) return <p class="muted">No lines differ.</p>;
  return (
    <div class="lines-changed">
      <PaginatedList items={rows}>
        {(row) => (
          <li>
            <DiffLine {...row}>
              {diffRowWords(row, pairedRows.get(row)).map(({ text, isChanged }, index) =>
                isChanged ? <mark key={index}>{text}</mark> : text,
              )}
            </DiffLine>
          </li>
        )}
      </PaginatedList>
    </div>
  );
}

const joinTextBlocks = (blocks: TextBlock[]): string => blocks.map(({ text }) => text).join('\n');

export function TextDiff({ before, after }: { before: TextKey; after: TextKey }): JSX.Element {
  const loadResult = useAsyncValue(JSON.stringify([before, after]), () =>
    Promise.all([readTextByKey(before), readTextByKey(after)]),
  );
  if (!loadResult) return <p class="muted">Reading the stored texts…</p>;
  if ('error' in loadResult) return <p role="alert">The texts could not be read. {loadResult.error}</p>;
  const [oldBlocks, newBlocks] = loadResult.value;
  if (!oldBlocks || !newBlocks) {
    const runLabel = before.runId === after.runId ? 'This' : `The ${oldBlocks ? 'later' : 'earlier'}`;
    return <p class="muted">{runLabel} crawl holds no text for this page.</p>;
  }
  return <LineDiffList before={joinTextBlocks(oldBlocks)} after={joinTextBlocks(newBlocks)} />;
}

const formatResponseStatus = ({ status: statusSuffix }: RobotsRecord): string =>
  statusSuffix?.toString() ?? 'no response';

export function RobotsDiff({ before, after }: RobotsChange): JSX.Element {
  const statusSuffix =
    before.status === after.status ? '' : `: ${formatResponseStatus(before)} → ${formatResponseStatus(after)}`;
  const areBothReadable = [before, after].every(
    (record) => hasSiteResponse(record) && !isUnavailableStatus(record.status!),
  );
  return (
    <Disclosure stateKey={after.origin} title="robots.txt" summary={`${after.origin}${statusSuffix}`} isInitiallyOpen>
      {areBothReadable ? (
        <LineDiffList before={getLiveRobotsText(before)} after={getLiveRobotsText(after)} />
      ) : (
        <p class="muted">One of the crawls could not read the file, so its lines cannot be compared.</p>
      )}
    </Disclosure>
  );
}
