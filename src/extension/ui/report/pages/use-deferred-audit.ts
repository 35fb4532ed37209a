import { useEffect, useRef, useState } from 'preact/hooks';
import type { Audit } from '../../../../core/audit/audit.ts';

const THROTTLE_MS_PER_PAGE = 0.5;

/**
 * Returns a deferred audit for expensive computations, such as findings and link metrics. It is updated to
 * `latestAudit` after the next paint and, while a crawl adds pages, after a delay proportional to the page count.
 */
export function useDeferredAudit(latestAudit: Audit): Audit {
  const [deferredAudit, setDeferredAudit] = useState(latestAudit);
  const fetchedCount = latestAudit.site.pages.size;
  const lastUpdate = useRef({ at: performance.now(), fetched: fetchedCount });
  useEffect(() => {
    const hasOnlyNewPages = latestAudit.bot.id === deferredAudit.bot.id && fetchedCount > lastUpdate.current.fetched;
    const delayMs = hasOnlyNewPages
      ? lastUpdate.current.at + fetchedCount * THROTTLE_MS_PER_PAGE - performance.now()
      : 0;
    const timer = setTimeout(() => {
      lastUpdate.current = { at: performance.now(), fetched: fetchedCount };
      setDeferredAudit(latestAudit);
    }, delayMs);
    return () => clearTimeout(timer);
  }, [latestAudit]);
  return deferredAudit;
}
