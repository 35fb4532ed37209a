import { toImportedRun } from '../../core/formats/run-file/imported-run.ts';
import { readRunFile } from '../../core/formats/run-file/read-run-file.ts';
import { type BackgroundCommands, RUN_CHANNEL_NAME } from '../messages/protocol.ts';
import { addFullRun } from '../storage/full-runs.ts';
import { acquireKeepAlive } from './keep-alive.ts';
import { translateStorageError } from './storage-error.ts';

export async function importRun({
  blobUrl,
}: BackgroundCommands['import-run'][0]): Promise<BackgroundCommands['import-run'][1]> {
  if (!blobUrl.startsWith(`blob:${location.origin}/`))
    throw new Error('The import URL is not a blob URL of this extension.');
  const releaseKeepAlive = acquireKeepAlive();
  try {
    const runFile = await readRunFile(await (await fetch(blobUrl)).blob());
    const run = toImportedRun(runFile.run, crypto.randomUUID(), Date.now());
    await addFullRun({ ...runFile, run });
    const channel = new BroadcastChannel(RUN_CHANNEL_NAME);
    channel.postMessage(run.id);
    channel.close();
    return run;
  } catch (error) {
    throw translateStorageError(error);
  } finally {
    releaseKeepAlive();
  }
}
