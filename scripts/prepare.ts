// npm runs this script after an install and before a pack. An install from git triggers both, but builds only once.
import { execSync } from 'node:child_process';
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import packageJson from '../package.json' with { type: 'json' };
import { installAndBuildProject, PROJECT_ROOT, runScriptMain } from './project.ts';

/**
 * Replaces the global symlink to this clone with an empty directory. To prepare a git package, npm runs `npm install`
 * in a temporary clone, which inherits `--global` and links the clone into the global directory. npm would then unpack
 * through the symlink, delete the clone and report success.
 */
function removeGlobalSymlink(): void {
  const installPath = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), packageJson.name);
  if (
    !lstatSync(installPath, { throwIfNoEntry: false })?.isSymbolicLink() ||
    realpathSync(installPath) !== PROJECT_ROOT
  )
    return;
  unlinkSync(installPath);
  mkdirSync(installPath);
}

await runScriptMain(() => {
  installAndBuildProject();
  if (process.env._PACOTE_NO_PREPARE_ && process.env.npm_config_global === 'true') removeGlobalSymlink();
});
