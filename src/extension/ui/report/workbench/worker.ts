import { DraftComparer } from '../../../../core/compare/draft/draft-comparer.ts';
import { diffRobotsLines } from '../../../../core/compare/draft/line-diff.ts';
import { getLiveRobotsText } from '../../../../core/compare/draft/live-robots-text.ts';
import { createDraftRobotsRecord, getRobotsFile, type RobotsRecord } from '../../../../core/model/robots-record.ts';
import { BOTS, getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { diagnoseRobots } from '../../../../core/verdict/robots-diagnostics/diagnose-robots.ts';
import type { TesterWorkerRequest, TesterWorkerResponse } from './tester-messages.ts';

/** The duration for which the worker computes before it yields to the event loop to check for a newer job. */
const TIME_SLICE_MS = 25;

const comparer = new DraftComparer();
let liveRobotsRecord: RobotsRecord | null = null;
let latestRequest: TesterWorkerRequest | null = null;

function* generateResponses(
  { id, draft, botId }: TesterWorkerRequest & { type: 'job' },
  liveRobots: RobotsRecord,
): Generator<TesterWorkerResponse | null> {
  const testedRobots = draft === null ? liveRobots : createDraftRobotsRecord(liveRobots.origin, draft);
  yield { id, type: 'problems', diagnostics: diagnoseRobots(getRobotsFile(testedRobots)) };
  yield { id, type: 'diff', diff: draft === null ? [] : diffRobotsLines(getLiveRobotsText(liveRobots), draft) };
  for (const comparison of comparer.compareDraft(liveRobots, testedRobots, BOTS, getBotProfile(botId))) {
    yield comparison && { id, type: 'comparison', comparison };
  }
}

async function runJob(job: TesterWorkerRequest, steps: Generator<TesterWorkerResponse | null>): Promise<void> {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    if (latestRequest !== job) return;
    for (const deadline = performance.now() + TIME_SLICE_MS; performance.now() < deadline;) {
      const { done, value } = steps.next();
      if (done) return;
      if (value) postMessage(value);
    }
  }
}

addEventListener('message', ({ data: request }: MessageEvent<TesterWorkerRequest>) => {
  latestRequest = request;
  if (request.type === 'urls') comparer.setUrls(request.urls);
  else if (request.type === 'live') liveRobotsRecord = request.liveRobots;
  else if (liveRobotsRecord) runJob(request, generateResponses(request, liveRobotsRecord)).catch(reportError);
});
