/** Limits the number of concurrent tasks. Queued tasks start in FIFO order. */
export class Semaphore {
  readonly #queue: (() => void)[] = [];
  #permitCount: number;

  constructor(permitCount: number) {
    this.#permitCount = permitCount;
  }

  async runTask<Result>(task: () => Promise<Result>): Promise<Result> {
    if (this.#permitCount > 0) this.#permitCount--;
    else await new Promise<void>((resolve) => this.#queue.push(resolve));
    try {
      return await task();
    } finally {
      const startNextTask = this.#queue.shift();
      if (startNextTask) startNextTask();
      else this.#permitCount++;
    }
  }
}
