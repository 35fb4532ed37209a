import type { JSX } from 'preact';
import type { Audit } from '../../../core/audit/audit.ts';
import { type Explanation, explainVerdict } from '../../../core/presentation/explain-verdict.ts';
import { Icon } from '../components/icon.tsx';
import { createLazyComponent } from '../components/lazy-component.tsx';
import { Note } from '../components/note.tsx';
import { VerdictAnswers } from '../components/verdict-answers.tsx';
import type { PageCheck } from '../state/page-check.ts';
import { getCheckCaveats } from './check-caveats.ts';
import { checkArrivalUrl, isArrivalCheck, startSession } from './session.ts';
import { CheckErrorState, PopupLoading } from './states.tsx';

const PageDetails = createLazyComponent(async () => (await import('./page-details.tsx')).PageDetails);

/** Returns `explanation` as shown during a render: without advice, and without a positive or unknown verdict. */
function toProvisionalExplanation(explanation: Explanation, { bot, start }: Audit): Explanation {
  const verdictFields: Partial<Explanation> =
    start.index === 'no' ? {} : { statusLevel: 'unknown', headline: `What ${bot.name} gets may depend on JavaScript.` };
  const fix = `Rendering the page in isolation, by ${bot.name}’s rules…`;
  return { ...explanation, ...verdictFields, fix, searchConsole: null, notes: [] };
}

export function PageCheckResult({ check }: { check: PageCheck }): JSX.Element {
  const audit = check.audit.value;
  const errorMessage = check.error.value;
  const repeatCheck = (): Promise<void> => startSession({ fetchAnyway: check.settings.fetchAnyway });
  if (!audit) {
    if (errorMessage && !check.isFetched.value) return <CheckErrorState message={errorMessage} onRetry={repeatCheck} />;
    return <PopupLoading pendingResource={check.isFetched.value ? 'the page in your tab' : undefined} />;
  }

  const page = audit.start;
  const explanation = explainVerdict(audit, page);
  const isRendering = check.isRendering.value;
  const { statusLevel, headline, fix, searchConsole, notes } = isRendering
    ? toProvisionalExplanation(explanation, audit)
    : explanation;
  const hasNoResponse = page.reason === 'no-response';
  return (
    <>
      {isArrivalCheck.value && (
        <Note>
          This URL redirected your tab. <button onClick={() => checkArrivalUrl(null)}>Back to the tab’s page</button>
        </Note>
      )}
      <section
        class={`verdict tone-${statusLevel}`}
        aria-label="Verdict"
        aria-busy={isRendering}
        data-reason={page.reason}
        data-crawl={page.crawl}
        data-index={page.index}
        data-follow={page.follow}
      >
        {isRendering ? <span class="spinner" /> : <Icon name={statusLevel} />}
        <div>
          <div role="alert">
            <h2>{headline}</h2>
            {fix && <p>{fix}</p>}
          </div>
          {searchConsole && <p class="muted small">In Search Console: {searchConsole}</p>}
          {!page.record && audit.view.getFetchRestriction(page.id) === 'action-url' && (
            <button onClick={() => startSession({ fetchAnyway: true })}>Fetch anyway</button>
          )}
          {hasNoResponse && <button onClick={repeatCheck}>Try again</button>}
        </div>
      </section>
      <VerdictAnswers page={page} explanation={explanation} />
      {[...notes, ...getCheckCaveats(check, audit)].map((note) => (
        <Note key={note}>{note}</Note>
      ))}
      {errorMessage && (
        <Note icon="warning">The details below are incomplete, because of an error in Crawlsight: {errorMessage}</Note>
      )}
      <PageDetails check={check} audit={audit} />
    </>
  );
}
