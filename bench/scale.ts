const scale = Number(process.env.BENCH_SCALE ?? 1);
if (!(scale > 0 && scale <= 1)) throw new Error(`BENCH_SCALE is "${process.env.BENCH_SCALE}", not a number in (0, 1].`);

/** Multiplies a page or round `count` by the environment variable `BENCH_SCALE`, for a short trial run. */
export const scaleCount = (count: number): number => Math.ceil(count * scale);
