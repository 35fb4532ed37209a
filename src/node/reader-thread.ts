// Contains both the main-thread and the worker code. Import it dynamically, so that it is bundled separately and the
// worker loads only the parser.
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { type FetchedPage, type PageParser, parsePageResponse } from '../crawler/fetch/parse-page-response.ts';

/** Parser allocations are short-lived, so V8's much larger default uses more memory without being faster. */
const MAX_YOUNG_GENERATION_MB = 24;

export interface ReaderThreadOptions {
  /** If false, results omit the text blocks, which are most of the data copied between threads. */
  includesText: boolean;
}

/** Starts a worker thread that parses pages while the main thread sends requests. */
export function startReaderThread(options: ReaderThreadOptions): { parsePage: PageParser } & Disposable {
  const worker = new Worker(new URL(import.meta.url), {
    workerData: options,
    resourceLimits: { maxYoungGenerationSizeMb: MAX_YOUNG_GENERATION_MB },
  });
  const pendingResults: PromiseWithResolvers<FetchedPage>[] = [];
  let workerError: unknown;
  worker.on('message', (page: string) => pendingResults.shift()?.resolve(JSON.parse(page) as FetchedPage));
  worker.on('error', (error) => (workerError = error));
  // Reject on `exit` instead of `error`, because results posted before the error are delivered until then.
  worker.on('exit', () => {
    for (const { reject } of pendingResults.splice(0)) reject(workerError);
  });
  return {
    async parsePage(url, result, now) {
      if (workerError) throw workerError;
      const pendingResult = Promise.withResolvers<FetchedPage>();
      worker.postMessage([url, result, now], 'body' in result && result.body.length > 0 ? [result.body.buffer] : []);
      pendingResults.push(pendingResult);
      return pendingResult.promise;
    },
    [Symbol.dispose]: () => void worker.terminate(),
  };
}

if (!isMainThread) {
  const { includesText } = workerData as ReaderThreadOptions;
  parentPort!.on('message', (parserArguments: Parameters<PageParser>) => {
    const page = parsePageResponse(...parserArguments);
    // Many small objects are transferred faster as JSON than as a structured clone.
    parentPort!.postMessage(JSON.stringify(includesText ? page : { ...page, blocks: [] }));
  });
}
