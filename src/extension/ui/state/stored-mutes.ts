import { signal } from '@preact/signals';
import { loadMutes, type StoredMute, watchMutes } from '../../storage/mutes.ts';

/** The mutes of all sites. A component that reads it renders again when any extension page changes a mute. */
export const storedMutes = signal<StoredMute[]>([]);

/** Keeps the previous value after a storage error, so that the error does not prevent a report. */
async function reloadMutes(): Promise<void> {
  storedMutes.value = await loadMutes().catch(() => storedMutes.peek());
}

watchMutes(() => void reloadMutes());
// Importers wait for the first load, so that a muted finding is never rendered.
await reloadMutes();
