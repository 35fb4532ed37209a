import type { JSX } from 'preact';
import { comparePage } from '../../../../../core/audit/search-console/comparison.ts';
import { describeGoogleData, DISAGREEMENT_MESSAGES } from '../../../../../core/presentation/search-console-messages.ts';
import { Note } from '../../../components/note.tsx';
import type { PageSectionProps } from './section-props.ts';

export function SearchConsoleSection({ audit, page }: PageSectionProps): JSX.Element | null {
  const comparedPage = comparePage(audit, page);
  if (!comparedPage) return null;
  const { disagreement } = comparedPage;
  return (
    <Note icon={disagreement ? 'warning' : 'info'}>
      Google’s data: {describeGoogleData(comparedPage)}. {disagreement && DISAGREEMENT_MESSAGES[disagreement]}
    </Note>
  );
}
