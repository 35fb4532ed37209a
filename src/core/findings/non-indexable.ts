import { listCauseSources } from '../verdict/index-causes.ts';
import type { Verdict } from '../verdict/verdict.ts';

/** Returns a clause that completes "It …" for a `verdict` whose `index` is `no`, or for a soft 404. */
export function describeNonIndexableReason(verdict: Verdict): string {
  const { reason, access, record, evidence } = verdict;
  switch (reason) {
    case 'robots-blocked':
      return `is blocked by robots.txt, line ${access.line}`;
    case 'redirect':
      return `redirects to ${evidence.redirect?.targetUrl ?? 'no usable URL'}`;
    case 'noindex':
      return `has ${listCauseSources(verdict).join(' and ')}`;
    case 'expired':
      return `has expired: ${listCauseSources(verdict).join(' and ')}`;
    case 'canonicalised':
      return `is canonicalised to ${evidence.canonical?.url}`;
    case 'no-content':
      if (record?.html && !evidence.emptyBody) return 'is larger than the bot indexes';
      return evidence.emptyBody === 'app-shell'
        ? 'is empty without JavaScript'
        : `returns ${record?.status} with no content`;
    case 'soft-404':
      return `returns ${record?.status} but says “${evidence.notFoundNotice}”`;
    default:
      return `returns ${record?.status}`;
  }
}
