import { afterAll, beforeAll, test } from 'vitest';
import { rendererCases } from './renderer-cases.ts';
import { launchRendererExtension } from './renderer-extension/launch.ts';

let extension: Awaited<ReturnType<typeof launchRendererExtension>>;
beforeAll(async () => void (extension = await launchRendererExtension()));
afterAll(() => extension.close());

// The extension blocks all workers: see `HOST_POLICY`.
const supportedCases = Object.entries(rendererCases).filter(([name]) => name !== 'waits for a dedicated worker');

test.for(supportedCases)('%s', ([, runCase]) => runCase(extension.renderPage));
