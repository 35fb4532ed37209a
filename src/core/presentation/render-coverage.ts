import type { Audit } from '../audit/audit.ts';
import { getRenderCoverage } from '../audit/render-coverage.ts';
import { addThousandsSeparators, formatCount } from '../text/text-format.ts';
import type { BotProfile } from '../verdict/bots/bot-profile.ts';

/** Returns a predicate, such as "runs no JavaScript", for a bot whose `runsScripts` is not `yes`. */
export const describeMissingScriptSupport = ({ runsScripts }: BotProfile): string =>
  runsScripts === 'no' ? 'runs no JavaScript' : 'is not documented to run JavaScript';

/** Returns the sentence in which every report states how many pages were rendered. It contains no text from the site. */
export function describeRenderCoverage(audit: Audit): string {
  const { bot } = audit;
  const { renderedPages, failedPages, unrenderedPages, scriptPageCount } = getRenderCoverage(audit);
  if (scriptPageCount === 0) return 'No page was rendered: no fetched page has scripts.';
  if (bot.runsScripts !== 'yes')
    return `No page was rendered for ${bot.name}, which ${describeMissingScriptSupport(bot)}.`;
  const missingCount = failedPages.length + unrenderedPages.length;
  const totalCount = renderedPages.length + missingCount;
  if (totalCount === 0) return `No page was rendered: ${bot.name} skips every fetched page that has scripts.`;
  const summary = `Rendered ${addThousandsSeparators(renderedPages.length)} of ${formatCount(totalCount, 'page')} with scripts`;
  if (missingCount === 0) return `${summary}.`;
  const failureSuffix = failedPages.length > 0 ? ` (${formatCount(failedPages.length, 'render')} failed)` : '';
  return `${summary}${failureSuffix}, so links and tags that scripts add to ${formatCount(missingCount, 'page')} are not counted.`;
}
