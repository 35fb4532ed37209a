import browser from 'webextension-polyfill';
import type { StatusLevel } from '../../../core/presentation/labels.ts';
import { escapeForDisplay } from '../../../core/text/control-characters.ts';
import { collapseToSingleLine } from '../../../core/text/text-format.ts';
import type { TabStatus } from './tab-status.ts';

/** The badge for each status level. The colors are the light theme's, on which white text is legible. */
const BADGES: Record<StatusLevel, { text: string; color: string; label: string }> = {
  good: { text: '✓', color: '#14712f', label: 'Indexable' },
  warning: { text: '!', color: '#8a5700', label: 'Warning' },
  error: { text: '!!', color: '#b3261e', label: 'Error' },
  skipped: { text: '✕', color: '#556163', label: 'Non-indexable' },
  unknown: { text: '?', color: '#4d5a8c', label: 'Unknown' },
};

/** Sets the badge and title of tab `tabId`, or resets them if `status` is null. Rejects if the tab has closed. */
export async function showBadge(tabId: number, status: TabStatus | null): Promise<void> {
  const { action, runtime } = browser;
  const { name } = runtime.getManifest();
  const badge = status && BADGES[status.statusLevel];
  await Promise.all([
    badge && action.setBadgeBackgroundColor({ tabId, color: badge.color }),
    badge && action.setBadgeTextColor({ tabId, color: '#ffffff' }),
    action.setTitle({
      tabId,
      title: badge ? `${name}: ${badge.label}\n${escapeForDisplay(collapseToSingleLine(status.cause))}` : name,
    }),
    action.setBadgeText({ tabId, text: badge?.text ?? '' }),
  ]);
}

export const hasBadge = async (tabId: number): Promise<boolean> =>
  (await browser.action.getBadgeText({ tabId })) !== '';
