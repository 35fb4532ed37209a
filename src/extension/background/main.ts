import browser from 'webextension-polyfill';
import { systemClock } from '../../crawler/clock.ts';
import { isExtensionPage, registerCommandHandlers } from '../messages/commands.ts';
import { type BackgroundCommands, CHECK_PORT_NAME } from '../messages/protocol.ts';
import { CAN_RENDER_IN_ISOLATION } from '../messages/render-support.ts';
import { USER_AGENT_PORT_NAME } from '../messages/user-agent-protocol.ts';
import { createBrowserTransport } from './browser-transport.ts';
import { servePageCheck } from './check-port.ts';
import { CrawlRunner } from './crawl-runner.ts';
import { runWithSharedEraseLock } from './erase.ts';
import { startStatusIcon } from './icon/status-icon.ts';
import { importRun } from './import-run.ts';
import { registerLinkContextMenu } from './link-menu.ts';
import { assertNotPrivateWindow } from './private-window.ts';
import { OffscreenRenderer } from './render/offscreen-renderer.ts';
import { recordTabRedirects } from './tab-redirects.ts';
import { serveUserAgentComparison } from './user-agent-port.ts';

// Add listeners synchronously: the browser wakes the worker only for listeners registered at start-up.

const renderer = CAN_RENDER_IN_ISOLATION ? new OffscreenRenderer() : undefined;
const ports = { transport: createBrowserTransport(), clock: systemClock, renderer };
const runner = new CrawlRunner(ports);
const readTabRedirects = recordTabRedirects();
const notifyStatusIcon = startStatusIcon(ports, runner.rateLimiters);
const runCommand = (command: () => Promise<void>): Promise<null> => runner.enqueueCommand(command).then(() => null);

browser.runtime.onConnect.addListener((port) => {
  if (port.name === CHECK_PORT_NAME && isExtensionPage(port.sender))
    servePageCheck(port, ports, (checkRecord) => void notifyStatusIcon(checkRecord));
  else if (port.name === USER_AGENT_PORT_NAME && isExtensionPage(port.sender))
    serveUserAgentComparison(port, ports, runner.rateLimiters);
  else if (!renderer?.acceptPort(port)) port.disconnect();
});

registerCommandHandlers<BackgroundCommands>(
  {
    'start-crawl': (request, sender) =>
      runner.enqueueCommand(() => assertNotPrivateWindow(sender).then(() => runner.startCrawl(request))),
    'pause-crawl': ({ runId }) => runCommand(() => runner.stopCrawl(runId, { cause: 'paused' })),
    'stop-crawl': ({ runId }) => runCommand(() => runner.stopCrawl(runId, { cause: 'stopped' })),
    'resume-crawl': (request, sender) =>
      runCommand(() => assertNotPrivateWindow(sender).then(() => runner.resumeCrawl(request))),
    'fetch-skipped-url': (request, sender) =>
      runCommand(() => assertNotPrivateWindow(sender).then(() => runner.fetchSkippedUrl(request))),
    'replace-search-console': (request, sender) =>
      runCommand(() => assertNotPrivateWindow(sender).then(() => runner.replaceSearchConsole(request))),
    'import-run': (request, sender) =>
      runWithSharedEraseLock(() => assertNotPrivateWindow(sender).then(() => importRun(request))),
    'delete-run': ({ runId }) => runCommand(() => runner.deleteRun(runId)),
    'delete-all-runs': () => runCommand(() => runner.deleteAllRuns()),
    'erase-everything': () => runCommand(() => runner.eraseAllData()),
    'read-tab-redirects': ({ tabId }) => readTabRedirects(tabId),
    wake: () => runCommand(async () => {}),
  },
  isExtensionPage,
);

registerLinkContextMenu();

// These two listeners exist only to start the worker.
browser.alarms.onAlarm.addListener(() => {});
browser.runtime.onStartup.addListener(() => {});
