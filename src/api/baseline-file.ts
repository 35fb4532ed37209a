import { isContentPage } from '../core/compare/runs/page-snapshot.ts';
import { type Baseline, BASELINE_MAX_BYTES, readBaseline } from '../core/formats/gate/baseline.ts';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import { readInputFile } from '../node/input-file.ts';
import type { JobContext } from './job-context.ts';

export async function loadBaseline(path: string, botId: string | undefined, { warn }: JobContext): Promise<Baseline> {
  const baseline = readBaseline(await readInputFile(path, BASELINE_MAX_BYTES));
  if ('problem' in baseline) {
    throw new CrawlsightError(
      `${path} ${baseline.problem}. --baseline takes what "crawlsight crawl URL --json" prints.`,
    );
  }
  if (botId !== undefined && botId.toLowerCase() !== baseline.botId) {
    throw new CrawlsightError(
      `${path} was made for ${baseline.botId}, not ${botId}. Omit --bot, or make a baseline for ${botId}.`,
    );
  }
  if (!baseline.pages.some(isContentPage)) {
    throw new CrawlsightError(
      `${path} has no indexable URL, so it cannot detect a regression. Save one while the site is healthy.`,
    );
  }
  if (baseline.lacksFingerprints) {
    warn(
      `${path} has no content fingerprints, so a page that loses most of its text under the same title is not noticed. Save a new baseline.`,
    );
  }
  return baseline;
}
