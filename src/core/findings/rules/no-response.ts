import { describeFailure, isClientSideFailure } from '../../http/request-failure.ts';
import { DOCUMENTATION_URLS } from '../documentation-urls.ts';
import type { FindingRule } from '../finding.ts';
import { createInstances } from '../rule-helpers.ts';

export const noResponseRule: FindingRule = {
  id: 'no-response',
  severity: 'warning',
  title: 'No response',
  why: 'Crawlers slow down, and in time drop it.',
  fix: 'Check the server, its DNS and its certificate.',
  source: DOCUMENTATION_URLS.errors,
  findInstances: (audit) =>
    audit.pages.flatMap(({ url, record }) =>
      createInstances(
        url,
        record?.failure && !isClientSideFailure(record.failure) && `No response: ${describeFailure(record.failure)}.`,
      ),
    ),
};
