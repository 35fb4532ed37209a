import { execFile } from 'node:child_process';
import { mkdir, mkdtempDisposable, readdir, symlink } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { copyInstalledSite, createPhpSite, type PhpSite, runPhp, startPhpServer } from './php-site.ts';
import { createParagraph, PLANT_NAMES } from './sample-text.ts';
import { startServerProcess } from './server-process.ts';

const PACKAGE_DIRECTORY = '/usr/share/wordpress';

export interface WordPressSite extends PhpSite {
  /** Runs PHP statements with WordPress loaded. */
  runScript: (code: string) => Promise<void>;
}

/** Without InnoDB, the data directory is small and the server starts at once. */
const getDatabaseOptions = (directory: string) => [
  '--no-defaults',
  `--datadir=${join(directory, '.database')}`,
  `--user=${userInfo().username}`,
  '--skip-innodb',
  '--default-storage-engine=MyISAM',
];

/** Starts MariaDB on a socket in a private directory, and returns the variables that `wp-config.php` reads. */
async function startDatabase(stack: AsyncDisposableStack, directory: string): Promise<NodeJS.ProcessEnv> {
  const socketDirectory = stack.use(await mkdtempDisposable(join(tmpdir(), 'crawlsight-mariadb-')));
  const socketPath = join(socketDirectory.path, 'socket');
  const accessOptions = [`--socket=${socketPath}`, '--skip-networking', '--skip-grant-tables'];
  const command = ['/usr/sbin/mariadbd', ...getDatabaseOptions(directory), ...accessOptions];
  stack.use(await startServerProcess(command, /ready for connections/));
  return { DATABASE_SOCKET: socketPath };
}

async function installWordPress(directory: string): Promise<void> {
  for (const name of await readdir(PACKAGE_DIRECTORY)) {
    if (!['wp-config.php', 'wp-content'].includes(name))
      await symlink(join(PACKAGE_DIRECTORY, name), join(directory, name));
  }
  await symlink(join(PACKAGE_DIRECTORY, 'wp-content/themes'), join(directory, 'wp-content/themes'));
  await promisify(execFile)('mariadb-install-db', [...getDatabaseOptions(directory), '--skip-test-db']);
  await mkdir(join(directory, '.database/wordpress'));

  await using stack = new AsyncDisposableStack();
  const posts = PLANT_NAMES.map((name) => ({
    title: `Growing ${name.toLowerCase()}`,
    paragraphs: [1, 2, 3].map((number) => createParagraph(`${name} ${number}`, 5)),
    comment: createParagraph(`${name} comment`, 2),
  }));
  await runPhp([join(directory, 'install.php')], await startDatabase(stack, directory), JSON.stringify(posts));
}

/**
 * Serves Debian's WordPress with its default theme and settings, and `/%postname%/` permalinks. It has 60 posts such as
 * `/growing-apple/`, with categories, tags, comments and image attachments, and the pages `/about/` and `/contact/`.
 */
export async function startWordPressSite(): Promise<WordPressSite> {
  await using stack = new AsyncDisposableStack();
  const directory = await copyInstalledSite(stack, 'wordpress-app', installWordPress);
  const environment = await startDatabase(stack, directory);
  const origin = await startPhpServer(stack, directory, environment);
  const runScript = (code: string) =>
    runPhp([], { ...environment, SITE_ORIGIN: origin }, `<?php require '${directory}/wp-config.php'; ${code}`);
  return { ...createPhpSite(stack, origin, directory), runScript };
}
