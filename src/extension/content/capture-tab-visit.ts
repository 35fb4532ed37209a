import type { TabVisit } from '../../core/model/tab-snapshot.ts';
import { captureTabSnapshot, getNavigationTiming, hasServiceWorker, readRawHtml } from './capture-tab-snapshot.ts';
import { getLoadTimes } from './document-load.ts';

export async function captureTabVisit(): Promise<TabVisit> {
  const tabSnapshot = await captureTabSnapshot();
  const rawHtml = tabSnapshot.isClientNavigated ? null : await readRawHtml(tabSnapshot.url);
  return {
    tabSnapshot: { ...tabSnapshot, rawHtml },
    ...getLoadTimes(),
    isServiceWorkerControlled: hasServiceWorker(),
    isReload: getNavigationTiming()?.type === 'reload',
  };
}
