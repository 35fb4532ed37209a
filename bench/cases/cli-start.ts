import { createPageResponse, startTestServer } from '../../test/sites/test-server.ts';
import { type BenchmarkResult, formatRoundedNumber } from '../measure.ts';
import { BUILT_CLI_PATH, measureInterleavedCosts, measureProcessCost, type ProcessCost } from '../node-process.ts';

const formatCost = ({ ms, peakMb }: ProcessCost) => `${formatRoundedNumber(ms)} ms, ${formatRoundedNumber(peakMb)} MB`;

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  await using site = await startTestServer({ '/': createPageResponse() });
  const [checkCost, baselineCost] = await measureInterleavedCosts(15, [
    () => measureProcessCost(BUILT_CLI_PATH, 'check', site.origin),
    () => measureProcessCost('--eval', `require('node:http').get('${site.origin}', (response) => response.resume())`),
  ]);
  yield {
    description: '`crawlsight check` of a small page, from start to exit',
    result: formatCost(checkCost),
    peerResult: `One bare request in Node: ${formatCost(baselineCost)}`,
    ratio: baselineCost.ms / checkCost.ms,
  };
}
