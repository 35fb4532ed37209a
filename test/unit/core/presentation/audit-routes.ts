import { type Audit, auditSite } from '../../../../src/core/audit/audit.ts';
import { createSettings } from '../../../../src/core/model/settings.ts';
import type { BotProfile } from '../../../../src/core/verdict/bots/bot-profile.ts';
import { GOOGLEBOT } from '../../../../src/core/verdict/bots/google-bots.ts';
import { systemClock } from '../../../../src/crawler/clock.ts';
import { PageChecker } from '../../../../src/crawler/jobs/page-checker.ts';
import { createNodeTransport } from '../../../../src/node/node-transport.ts';
import { type Routes, startTestServer } from '../../../sites/test-server.ts';

/** Serves `routes` on a local server, runs a page check of `path` and returns the audit for `bot`. */
export async function auditRoutes(routes: Routes, bot: BotProfile = GOOGLEBOT, path = '/'): Promise<Audit> {
  await using server = await startTestServer(routes);
  const transport = createNodeTransport();
  const settings = createSettings('check', server.origin + path);
  const pageCheck = new PageChecker(
    settings,
    { transport, clock: systemClock },
    { signal: new AbortController().signal },
  );
  await pageCheck.fetchStartPage();
  await pageCheck.fetchRelatedResources();
  transport.close();
  return auditSite(pageCheck.site, bot);
}
