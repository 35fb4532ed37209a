import { ERASED_CHANNEL_NAME } from '../../messages/protocol.ts';

/**
 * Calls `listener` after all stored data is erased. The page must then discard its in-memory state, or its next save
 * would restore the data.
 */
export const addEraseListener = (listener: () => void): void =>
  new BroadcastChannel(ERASED_CHANNEL_NAME).addEventListener('message', listener);
