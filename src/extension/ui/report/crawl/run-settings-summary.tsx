import type { JSX } from 'preact';
import type { CrawlWait, Run } from '../../../../core/model/run.ts';
import { getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { UrlLink } from '../../components/url-link.tsx';

const DATE_FORMAT = new Intl.DateTimeFormat('en', { dateStyle: 'medium', timeStyle: 'short' });

/** Labels for the delays that precede every request. Each delay may be too short to display as a countdown. */
const THROTTLE_SUFFIXES: Partial<Record<CrawlWait['cause'], string>> = {
  'crawl-delay': ', slowed by the site’s Crawl-delay',
  'slow-server': ', slowed to the server’s response time',
};

/** Renders the start time, start URL, bot and rate limit of `run`. */
export function RunSettingsSummary({ run, baseUrl }: { run: Run; baseUrl: string }): JSX.Element {
  const { settings, ruleOverride, stopReason, progress } = run;
  const botName = getBotProfile(settings.botId).name;
  return (
    <p class="muted small">
      {DATE_FORMAT.format(run.startedAt)}, from <UrlLink url={settings.startUrl} baseUrl={baseUrl} />{' '}
      {settings.userAgent === 'bot' ? `as ${botName}` : `by ${botName}’s rules`}
      {ruleOverride &&
        `, then by ${getBotProfile(ruleOverride.botId).name}’s rules${ruleOverride.robotsDraft ? ' under a draft' : ''}`}
      , at the {(run.imported ?? settings).pace} pace{run.imported && ', imported from a file'}
      {!stopReason && progress.wait && THROTTLE_SUFFIXES[progress.wait.cause]}
    </p>
  );
}
