import type { Audit, AuditedPage } from '../../../../../core/audit/audit.ts';

/** The props passed to each section of the page detail panel. */
export interface PageSectionProps {
  audit: Audit;
  page: AuditedPage;
  runId: string;
}
