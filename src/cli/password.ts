import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { CrawlsightError } from '../core/model/crawlsight-error.ts';
import type { Credentials } from '../core/model/settings.ts';
import { BASIC_AUTH_HINT, PASSWORD_VARIABLE } from './user-info.ts';

async function promptForPassword(prompt: string): Promise<string> {
  const output = new Writable({ write: (_chunk, _encoding, callback) => callback() });
  using readlineInterface = createInterface({ input: process.stdin, output, terminal: true, historySize: 0 });
  process.stderr.write(prompt);
  try {
    return await readlineInterface.question('');
  } catch {
    throw new CrawlsightError('No password was given.');
  } finally {
    process.stderr.write('\n');
  }
}

/**
 * Reads the password for `user` from the environment or a prompt. An argument would be exposed in the shell history and
 * the process list.
 */
export async function readCredentials(user: string, origin: string): Promise<Credentials> {
  if (user.includes(':')) throw new CrawlsightError(`--user takes a user name without a password. ${BASIC_AUTH_HINT}`);
  const environmentPassword = process.env[PASSWORD_VARIABLE];
  if (environmentPassword) return { user, password: environmentPassword };
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new CrawlsightError(
      `--user needs a password, and there is no terminal to prompt on. Set ${PASSWORD_VARIABLE}.`,
    );
  }
  return { user, password: await promptForPassword(`Password for ${origin}: `) };
}
