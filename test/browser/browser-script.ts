import { join } from 'node:path';
import { createTestDirectory } from '../../scripts/temp-directory.ts';
import { getBrowser } from '../../src/node/browser/get-browser.ts';
import { LOOPBACK_ONLY_FLAG } from './harness.ts';

/** Writes a shell script containing `scriptBody` for use as a fake browser executable, and returns its path. */
export const createBrowserScript = (scriptBody: string) =>
  join(createTestDirectory({ browser: `#!/bin/sh\n${scriptBody}` }), 'browser');

/**
 * Returns the path of a wrapper script that runs the real browser headless, with network access limited to loopback.
 */
export const createHeadlessBrowserScript = async () =>
  createBrowserScript(`exec "${await getBrowser()}" --headless "${LOOPBACK_ONLY_FLAG}" "$@"`);
