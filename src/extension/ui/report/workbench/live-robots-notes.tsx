import type { JSX } from 'preact';
import { hasSiteResponse } from '../../../../core/compare/draft/live-robots-text.ts';
import { describeChallenge } from '../../../../core/http/challenge.ts';
import { isRedirect, isSuccess, isUnavailableStatus } from '../../../../core/http/status-codes.ts';
import type { RobotsRecord } from '../../../../core/model/robots-record.ts';
import { ROBOTS_MAX_BYTES } from '../../../../core/parsers/robots/parse-robots.ts';
import { describeFailedRequest } from '../../../../core/presentation/failure-messages.ts';
import { getOrigin } from '../../../../core/url/http-url.ts';
import { Note } from '../../components/note.tsx';
import { requestSiteAccess } from '../../popup/current-tab.ts';
import { buildReportUrl } from '../../state/report-url.ts';
import type { RobotsTesterProps } from './robots-tester-state.ts';

const PASSWORD_REQUIRED_MESSAGE =
  'robots.txt returns 401. Resume or start a crawl with the site’s password to read it.';

const describeFetchFailure = ({ challenge, failure }: RobotsRecord): string =>
  challenge
    ? `A firewall responded in place of robots.txt: ${describeChallenge(challenge)}.`
    : describeFailedRequest('robots.txt', failure);

function describeUnexpectedResponse({ status, body }: RobotsRecord): string | null {
  if (status === null) return null;
  if (body.length > ROBOTS_MAX_BYTES) return 'The live file is past 500 KiB, and the editor may hold only its start.';
  if (isSuccess(status)) return null;
  if (isRedirect(status)) return 'The redirects of robots.txt reach no file, so today no rules apply.';
  return isUnavailableStatus(status)
    ? `robots.txt returns ${status}, which stops some bots from crawling at all. A draft is compared with that.`
    : `robots.txt returns ${status}, so today no rules apply. Write a draft to see what a file would change.`;
}

export function RequestAccessButton({ tester: { siteLoader, report } }: RobotsTesterProps): JSX.Element {
  const requestAccess = (): Promise<void> => requestSiteAccess().then(() => siteLoader.fetchSite(), report.reportError);
  return <button onClick={requestAccess}>Allow access to sites</button>;
}

function LiveFileChangedNote({ tester }: RobotsTesterProps): JSX.Element | null {
  const draft = tester.report.draft.value;
  const liveRobotsText = tester.liveText.value;
  if (!draft || draft.base === null || !tester.siteLoader.latestResult.value || liveRobotsText === draft.base)
    return null;
  if (isUnavailableStatus(tester.liveRobots.value?.status ?? 0)) return null;
  return (
    <Note icon="warning">
      The live file has changed since this draft was begun.{' '}
      {liveRobotsText === draft.text ? 'It now matches the draft.' : 'Diff shows what publishing the draft would undo.'}{' '}
      <button onClick={() => tester.report.updateTesterData({ draft: { ...draft, base: liveRobotsText } })}>
        Keep my draft
      </button>
    </Note>
  );
}

/** Renders warnings about the live robots.txt that the draft is compared with. */
export function LiveRobotsNotes({ tester }: RobotsTesterProps): JSX.Element {
  const { siteLoader, report } = tester;
  const [latestAttempt, liveRobots] = [siteLoader.latestAttempt.value, tester.liveRobots.value];
  const hasResponse = liveRobots !== null && hasSiteResponse(liveRobots);
  const fallbackMessage = hasResponse
    ? 'The draft is compared with an earlier copy.'
    : 'What the live file allows is unknown.';
  // After a failed fetch, `liveRobots` is an older copy, so its status code is not current.
  const unusualResponseMessage =
    hasResponse && (!latestAttempt || hasSiteResponse(latestAttempt)) && describeUnexpectedResponse(liveRobots);
  const errorMessage = siteLoader.error.value ?? tester.error.value;
  const checkedSite = siteLoader.latestResult.value?.site;
  const redirectTargetUrl = checkedSite?.pages
    .values()
    .find(({ location }) => location && getOrigin(location) !== report.origin)?.location;
  return (
    <div role="status">
      {latestAttempt && !hasSiteResponse(latestAttempt) && (
        <Note icon="warning">
          {siteLoader.needsPassword.value ? PASSWORD_REQUIRED_MESSAGE : describeFetchFailure(latestAttempt)}{' '}
          {fallbackMessage}
        </Note>
      )}
      {siteLoader.isPermissionDenied.value && (
        <Note icon="lock">
          Crawlsight has no access to this site. {fallbackMessage} <RequestAccessButton tester={tester} />
        </Note>
      )}
      {unusualResponseMessage && <Note>{unusualResponseMessage}</Note>}
      {redirectTargetUrl && (
        <Note>
          This URL redirects to{' '}
          <a href={buildReportUrl({ siteUrl: redirectTargetUrl, view: 'workbench' })}>{getOrigin(redirectTargetUrl)}</a>
          , which has a robots.txt of its own.
        </Note>
      )}
      <LiveFileChangedNote tester={tester} />
      {report.saveError.value && (
        <Note icon="warning">The draft will not survive a reload. {report.saveError.value}</Note>
      )}
      {errorMessage && <Note icon="warning">Crawlsight could not finish. {errorMessage}</Note>}
    </div>
  );
}
