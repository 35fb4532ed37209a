import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PROJECT_ROOT } from './project.ts';

/**
 * Runs a command in `cwd` and returns its stdout. Removes the environment variables inherited from `npm test`, which
 * refer to this checkout.
 */
export async function runInCleanEnvironment(
  cwd: string,
  [file, ...args]: string[],
  extraEnv: NodeJS.ProcessEnv = {},
): Promise<string> {
  const excludedVariablePattern = /^(GIT_|VITEST|NODE_ENV$|npm_(?!config_(cache|registry|userconfig)$))/;
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !excludedVariablePattern.test(name))),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
    NO_UPDATE_NOTIFIER: '1',
    ...extraEnv,
  };
  return (await promisify(execFile)(file!, args, { cwd, env })).stdout;
}

/** Creates a git repository in `directory` from a copy of the working tree, including uncommitted changes. */
export async function createTempClone(directory: string): Promise<void> {
  const fileList = await runInCleanEnvironment(PROJECT_ROOT, [
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const file of fileList.split('\0')) {
    if (file && existsSync(join(PROJECT_ROOT, file))) cpSync(join(PROJECT_ROOT, file), join(directory, file));
  }
  const authorOptions = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of [['init'], ['add', '.'], [...authorOptions, 'commit', '-qm', 'Copy']])
    await runInCleanEnvironment(directory, ['git', ...args]);
}
