import { isClientSideFailure } from '../http/request-failure.ts';
import { isUnavailableStatus } from '../http/status-codes.ts';
import type { PageRecord } from './page-record.ts';
import type { Run } from './run.ts';
import type { Site } from './site.ts';

/** Returns true for a 5xx, a 429 or a network failure, all of which may be transient. */
export const isFailedPage = ({ status, failure }: PageRecord): boolean =>
  failure ? !isClientSideFailure(failure) : isUnavailableStatus(status!);

/**
 * Returns the ids of the failed pages. Form results are excluded, because requesting one again would submit the form.
 */
export const getFailedPageIds = ({ pages, formResultIds }: Site): number[] =>
  [...pages].flatMap(([id, record]) => (isFailedPage(record) && !formResultIds.has(id) ? id : []));

/** Returns the ids of the failed pages that were last fetched before `refetchRequestedAt`. */
export const getRefetchIds = ({ refetchRequestedAt }: Run, site: Site): number[] =>
  refetchRequestedAt === undefined
    ? []
    : getFailedPageIds(site).filter((id) => site.pages.get(id)!.fetchedAt < refetchRequestedAt);
