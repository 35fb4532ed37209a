import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';
import { POLL_TIMEOUT_MS } from './test/poll-timeout.ts';

/** Files that spend minutes waiting for response timeouts and retry backoff. */
const SLOW_FILE_PATTERN = /malformed-input|firefox-crawl|crawl-recovery|release/;

/** Starts the slow files first, so that the other files run while they wait. */
class SlowFirstSequencer extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW_FILE_PATTERN.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isSlow(b) - isSlow(a));
  }
}

// Separate from vite.config.ts, whose extension plugin would delete the build under test.
export default defineConfig({
  test: {
    // Most tests wait on a browser or a server, so more files run at once than a small machine has cores.
    maxWorkers: 3,
    sequence: { sequencer: SlowFirstSequencer },
    expect: { poll: { timeout: POLL_TIMEOUT_MS } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/unit/**/*.test.ts'], testTimeout: 120_000 } },
      {
        extends: true,
        test: { name: 'browser', include: ['test/browser/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 120_000 },
      },
    ],
  },
});
