import { type ChildProcess, spawn } from 'node:child_process';
import { addAbortListener } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { Connection } from 'puppeteer-core/internal/cdp/Connection.js';
import { REQUEST_HEADERS } from '../../core/http/headers.ts';
import { BROWSER_FLAGS } from '../browser/browser-flags.ts';
import { getBrowserDataDirectory, getDataDirectory } from '../browser/data-directory.ts';

export interface HeadlessBrowser {
  connection: Connection;
  isConnected(): boolean;
  /** Kills the browser's processes and deletes its profile. Never rejects. */
  close(): Promise<void>;
}

/** The time within which the browser must start, or create a target. */
export const BROWSER_TIMEOUT_MS = 30_000;
const MAX_HEAP_MB = 512;
/** Bounds the memory outside the JavaScript heap, such as array buffers. Only Linux enforces it. */
const MAX_PROCESS_DATA_MB = 3072;
const IS_WINDOWS = process.platform === 'win32';

/** Features that add work to each navigation or to start-up. */
const DISABLED_FEATURES = [
  'BackForwardCache',
  'RenderDocument',
  'ProactivelySwapBrowsingInstance',
  'SpareRendererForSitePerProcess',
  'PaintHolding',
  'Prerender2',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'OptimizationHints',
  'MediaRouter',
  'Translate',
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'PreloadTopChromeWebUI',
];

const RENDERER_FLAGS = [
  ...BROWSER_FLAGS,
  '--headless',
  '--remote-debugging-pipe',
  '--no-startup-window',
  // The browser has no network access: no hostname or IP literal resolves, and WebRTC cannot bypass the resolver.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  `--user-agent=${REQUEST_HEADERS['user-agent']}`,
  `--js-flags=--max-old-space-size=${MAX_HEAP_MB}`,
  `--disable-features=${DISABLED_FEATURES.join(',')}`,
  '--disable-background-timer-throttling',
  '--disable-renderer-backgrounding',
  '--disable-ipc-flooding-protection',
  '--disable-hang-monitor',
  '--disable-breakpad',
  '--disable-extensions',
  '--disable-component-extensions-with-background-pages',
  '--disable-default-apps',
  '--disable-dev-shm-usage',
  '--disable-gpu',
  '--disable-software-rasterizer',
  '--deny-permission-prompts',
  '--mute-audio',
  '--password-store=basic',
  '--use-mock-keychain',
];

/**
 * Runs the browser and then deletes the profile, `$0`. The browser exits when its pipe closes, so the profile is
 * deleted even if this process is killed.
 */
const SUPERVISOR_SCRIPT = `ulimit -d ${MAX_PROCESS_DATA_MB * 1024}
"$@"
status=$?
rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }
exit $status`;

function createProfileDirectory(executablePath: string): string {
  // A snap has a private temporary directory, in which this process could not delete the profile.
  const dataDirectory = getBrowserDataDirectory(executablePath);
  const parentDirectory = dataDirectory === getDataDirectory() ? tmpdir() : dataDirectory;
  mkdirSync(parentDirectory, { recursive: true });
  return mkdtempSync(join(parentDirectory, 'crawlsight-render-'));
}

function spawnBrowser(executablePath: string, profileDirectory: string): ChildProcess {
  const browserCommand = [executablePath, ...RENDERER_FLAGS, `--user-data-dir=${profileDirectory}`];
  const [command, ...args] = IS_WINDOWS
    ? browserCommand
    : ['/bin/sh', '-c', SUPERVISOR_SCRIPT, profileDirectory, ...browserCommand];
  return spawn(command!, args, {
    // In its own process group, the browser does not receive the terminal's Ctrl+C.
    detached: !IS_WINDOWS,
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    // Keep the browser's temporary files in the profile. The path is relative because a socket path has a short limit.
    cwd: profileDirectory,
    env: { ...process.env, TMPDIR: '.', BREAKPAD_DUMP_LOCATION: profileDirectory },
  });
}

function killProcessTree(child: ChildProcess): void {
  try {
    if (IS_WINDOWS) child.kill();
    else process.kill(-child.pid!, 'SIGKILL');
  } catch {
    // The process group has already exited.
  }
}

/** Starts a browser without network access on a temporary profile. Rejects if it does not respond or `signal` aborts first. */
export async function startHeadlessBrowser(executablePath: string, signal: AbortSignal): Promise<HeadlessBrowser> {
  const profileDirectory = createProfileDirectory(executablePath);
  const child = spawnBrowser(executablePath, profileDirectory);
  const exited = new Promise<string>((resolve) => {
    child.on('error', ({ message }) => resolve(message));
    child.on('exit', (status, signalName) => resolve(`it exited with ${signalName ?? `status ${status}`}`));
  });

  // A pipe can report a reset after Puppeteer has removed its listeners.
  for (const pipe of child.stdio) pipe?.on('error', () => {});

  const cleanUp = (): void => {
    process.off('exit', cleanUp);
    killProcessTree(child);
    try {
      rmSync(profileDirectory, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // A locked temporary file must not discard the run's result.
    }
  };
  process.on('exit', cleanUp);
  const closed = exited.then(cleanUp);
  const close = (): Promise<void> => {
    if (child.exitCode === null && child.signalCode === null) killProcessTree(child);
    return closed;
  };

  // Puppeteer's protocol client loads while the browser starts. Its page layer would add commands to each navigation.
  const [{ Connection }, { PipeTransport }] = await Promise.all([
    import('puppeteer-core/internal/cdp/Connection.js'),
    import('puppeteer-core/internal/node/PipeTransport.js'),
  ]);
  const getLogger = (): undefined => undefined;
  const transport = new PipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable, getLogger);
  const connection = new Connection('', transport, 0, 0, false, undefined, getLogger);
  void exited.then(() => connection.dispose());

  using _abortListener = addAbortListener(signal, () => void close());
  let hasTimedOut = false;
  using _timer = setTimeout(() => {
    hasTimedOut = true;
    void close();
  }, BROWSER_TIMEOUT_MS);
  try {
    // Chromium creates a hidden target only while another page exists.
    await connection.send('Target.createTarget', { url: 'about:blank' });
    return { connection, isConnected: () => !connection._closed, close };
  } catch (cause) {
    // The pipe closes shortly before the exit status is known.
    await (connection._closed ? closed : close());
    throw new Error(hasTimedOut ? `it did not respond within ${BROWSER_TIMEOUT_MS / 1000} s` : await exited, { cause });
  }
}
