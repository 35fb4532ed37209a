import { DraftComparer } from '../../src/core/compare/draft/draft-comparer.ts';
import { createDraftRobotsRecord } from '../../src/core/model/robots-record.ts';
import { getOrigin } from '../../src/core/url/http-url.ts';
import { BOTS, DEFAULT_BOT } from '../../src/core/verdict/bots/bot-registry.ts';
import { createRobotsPolicy } from '../../src/core/verdict/robots-policy.ts';
import { type BenchmarkResult, formatRoundedNumber, measureDurationMs, measureInterleavedMedians } from '../measure.ts';
import { generateRobotsSample } from './robots.ts';

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  const { text, urls } = generateRobotsSample(300);
  const liveRobots = createDraftRobotsRecord(getOrigin(urls[0]), text);
  let editCount = 0;
  // The edit changes the `*` group, so that it affects every bot.
  const createEditedDraft = () => createDraftRobotsRecord(liveRobots.origin, `${text}\nDisallow: /*${editCount++}`);
  const comparer = new DraftComparer();
  comparer.setUrls(urls);
  const runComparison = () =>
    comparer.compareDraft(liveRobots, createEditedDraft(), BOTS, DEFAULT_BOT).find((step) => step !== null);
  runComparison();
  const matchedBots = BOTS.filter(({ dialect }) => dialect !== 'library');
  function evaluateEachBot() {
    const draft = createEditedDraft();
    for (const policy of matchedBots.map((bot) => createRobotsPolicy(draft, bot)))
      for (const url of urls) policy.checkAccess(url);
  }
  const [comparisonMs, baselineMs] = await measureInterleavedMedians(5, [
    () => measureDurationMs(runComparison),
    () => measureDurationMs(evaluateEachBot),
  ]);
  yield {
    description: `Workbench edit: ${formatRoundedNumber(urls.length)} URLs, 300 rules, ${matchedBots.length} bots, ms`,
    result: formatRoundedNumber(comparisonMs),
    peerResult: `each bot in turn ${formatRoundedNumber(baselineMs)}`,
    ratio: baselineMs / comparisonMs,
  };
}
