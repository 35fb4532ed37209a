import { expect, test } from 'vitest';
import { getVerdictsForAllBots } from '../../../../src/core/audit/bot-verdicts.ts';
import { summarizeBotVerdicts } from '../../../../src/core/presentation/bot-labels.ts';
import { createPageResponse, createTextResponse } from '../../../sites/responses.ts';
import { auditRoutes } from './audit-routes.ts';

test.each([
  ['', /^Same verdict for all \d+$/],
  ['User-agent: GPTBot\nDisallow: /', /^1 of \d+ differs from “Indexable”: GPTBot$/],
  ['User-agent: *\nDisallow: /\n\nUser-agent: GPTBot\nAllow: /', /differ from “Blocked by robots.txt”: .*GPTBot/],
  ['User-agent: __usage_ai-training\nDisallow: /', /^1 of \d+ differs from “Indexable”: AI training preference$/],
])('summarizes the verdicts under the robots.txt %j', async (robotsText, expectedSummary) => {
  const audit = await auditRoutes({ '/': createPageResponse(), '/robots.txt': createTextResponse(robotsText) });
  expect(summarizeBotVerdicts(getVerdictsForAllBots(audit, audit.start))).toMatch(expectedSummary);
});
