import { compareCrawlers } from '../crawler-comparison.ts';
import { HOLDOUT_MANUALS } from '../manuals.ts';

export const runBenchmark = () => compareCrawlers(HOLDOUT_MANUALS);
