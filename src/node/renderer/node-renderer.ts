import { availableParallelism } from 'node:os';
import type { Renderer } from '../../crawler/ports.ts';
import type { PoolOptions, TargetPool } from './target-pool.ts';

/** A render also waits for the network, so there are more targets than cores. Each target is a process. */
const MAX_TARGET_COUNT = Math.min(8, availableParallelism() + 2);

/** Creates a renderer that starts a headless browser at its first render. Disposing of it closes the browser. */
export function createNodeRenderer(options: PoolOptions): Renderer & AsyncDisposable {
  let pool: Promise<TargetPool> | undefined;
  return {
    async render(url, input, renderOptions) {
      pool ??= import('./target-pool.ts').then(({ TargetPool }) => new TargetPool(MAX_TARGET_COUNT, options));
      return (await pool).render(url, input, renderOptions);
    },
    async [Symbol.asyncDispose]() {
      await (await pool)?.close();
    },
  };
}
