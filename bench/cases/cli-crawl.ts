import { compareCrawlers } from '../crawler-comparison.ts';
import { TUNING_MANUALS } from '../manuals.ts';

export const runBenchmark = () => compareCrawlers(TUNING_MANUALS);
