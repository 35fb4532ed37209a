import type { JSX } from 'preact';
import { explainVerdict } from '../../../../../core/presentation/explain-verdict.ts';
import { Icon } from '../../../components/icon.tsx';
import { Note } from '../../../components/note.tsx';
import { VerdictAnswers } from '../../../components/verdict-answers.tsx';
import type { PageSectionProps } from './section-props.ts';

export function EvidenceSection({ audit, page }: PageSectionProps): JSX.Element {
  const explanation = explainVerdict(audit, page);
  const { statusLevel, headline, fix, searchConsole, notes } = explanation;
  return (
    <>
      <div class={`page-verdict tone-${statusLevel}`}>
        <Icon name={statusLevel} />
        <div>
          <h3>{headline}</h3>
          {fix && <p>{fix}</p>}
          {searchConsole && <p class="muted small">In Search Console: {searchConsole}</p>}
        </div>
      </div>
      <VerdictAnswers page={page} explanation={explanation} />
      {page.record?.isRevalidated && (
        <Note>Only revalidated: the server reported no change to the body, so the content is an earlier crawl’s.</Note>
      )}
      {notes.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </>
  );
}
