import type { PageRecord } from '../model/page-record.ts';
import type { RenderingRecord, ResourceOutcome, ResourceRecord } from '../model/rendering-record.ts';
import type { Answer, BotProfile } from './bots/bot-profile.ts';

/** Whether a verdict is based on the page's rendered DOM. */
export type RenderState =
  | 'rendered'
  /** The page has no scripts, or the bot is not known to run them, or it would not render this page. */
  | 'not-applicable'
  | 'not-rendered'
  /** The render produced no DOM. */
  | 'failed'
  /** The page was rendered under other robots.txt rules for its resources than those that apply now. */
  | 'other-rules';

/** Returns whether robots.txt allows the bot to fetch the resource at `url`. */
export type ResourceAccessChecker = (url: string) => Answer;

/** Returns true if the bot would render the page, and no usable DOM is stored. */
export const isRenderMissing = (renderState: RenderState): boolean =>
  renderState !== 'rendered' && renderState !== 'not-applicable';

/** Stylesheets are excluded, because they do not change the DOM. */
const findContentResources = (
  rendering: RenderingRecord | undefined,
  outcomes: readonly ResourceOutcome[],
): ResourceRecord[] =>
  rendering?.resources.filter(({ type, outcome }) => type !== 'stylesheet' && outcomes.includes(outcome)) ?? [];

/** Returns the scripts and data requests that robots.txt blocked. */
export const getRobotsBlockedResources = (rendering: RenderingRecord | undefined): ResourceRecord[] =>
  findContentResources(rendering, ['robots-blocked']);

/** Returns true if a script or data request has one of `outcomes`. */
export const hasResourceOutcome = (rendering: RenderingRecord | undefined, ...outcomes: ResourceOutcome[]): boolean =>
  findContentResources(rendering, outcomes).length > 0;

/** Returns the scripts and data requests that the bot may get although Crawlsight did not. */
export const getUnobservedResources = (rendering: RenderingRecord | undefined): ResourceRecord[] =>
  findContentResources(rendering, ['failed', 'crawlsight-disallowed', 'action-url', 'method', 'limit']);

const hasOtherAccess = (rendering: RenderingRecord, checkAccess: ResourceAccessChecker): boolean =>
  findContentResources(rendering, ['loaded', 'robots-blocked']).some(
    ({ url, outcome }) => checkAccess(url) === (outcome === 'loaded' ? 'no' : 'yes'),
  );

/** Returns the render state of `record`, a page that `bot` may crawl and that its raw HTML does not exclude. */
export function getRenderState(
  { html, rendering }: PageRecord,
  bot: BotProfile,
  checkAccess: ResourceAccessChecker,
): RenderState {
  if (bot.runsScripts !== 'yes' || !html?.scriptCount) return 'not-applicable';
  if (!rendering) return 'not-rendered';
  if (hasOtherAccess(rendering, checkAccess)) return 'other-rules';
  return rendering.html ? 'rendered' : 'failed';
}
