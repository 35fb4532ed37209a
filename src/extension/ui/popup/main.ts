import { sendCommand } from '../../messages/commands.ts';

// Start the usually suspended background worker in parallel with loading the popup code. The page check reports a
// startup failure.
sendCommand('wake', null).catch(() => {});
void import('./start.tsx');
