import { Fragment, type JSX } from 'preact';
import type { Explanation } from '../../../core/presentation/explain-verdict.ts';
import { ANSWER_LABELS, type StatusLevel } from '../../../core/presentation/labels.ts';
import type { Answer } from '../../../core/verdict/bots/bot-profile.ts';
import type { Verdict } from '../../../core/verdict/verdict.ts';
import { SourceQuotes } from './source-quotes.tsx';
import { StatusLabel } from './status-label.tsx';

const QUESTIONS = [
  ['crawl', 'Crawl'],
  ['index', 'Index'],
  ['follow', 'Follow'],
] as const;

const ANSWER_STATUS_LEVELS: Record<Answer, StatusLevel> = { yes: 'good', no: 'skipped', unknown: 'unknown' };

/** Renders the Crawl, Index and Follow answers of `page`, each with its evidence from `explanation`. */
export function VerdictAnswers({ page, explanation }: { page: Verdict; explanation: Explanation }): JSX.Element {
  return (
    <dl class="answers">
      {QUESTIONS.map(([question, title]) => {
        const answer = page[question];
        return (
          <Fragment key={question}>
            <dt>{title}</dt>
            <dd>
              <StatusLabel statusLevel={ANSWER_STATUS_LEVELS[answer]}>{ANSWER_LABELS[answer]}</StatusLabel>
            </dd>
            <dd>
              {explanation[question].text}
              <SourceQuotes quotes={explanation[question].quotes} />
            </dd>
          </Fragment>
        );
      })}
    </dl>
  );
}
