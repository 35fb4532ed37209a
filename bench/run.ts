// Usage, after a build: node bench/run.ts [NAME...], with names from ./cases.
import { readdirSync } from 'node:fs';
import { availableParallelism, machine } from 'node:os';
import { basename, join } from 'node:path';
import type { BenchmarkResult } from './measure.ts';

const availableNames = readdirSync(join(import.meta.dirname, 'cases')).map((file) => basename(file, '.ts'));
const selectedNames = process.argv.length > 2 ? process.argv.slice(2) : availableNames;
if (selectedNames.some((name) => !availableNames.includes(name))) {
  console.error(`Name benchmarks from: ${availableNames.join(' ')}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${availableParallelism()} ${machine()} cores\n`);
console.log('| Work | Crawlsight | Peer | Ratio |\n|---|---|---|---|');
for (const name of selectedNames) {
  const { runBenchmark } = await import(`./cases/${name}.ts`);
  for await (const {
    description,
    result,
    peerResult = '',
    ratio,
  } of runBenchmark() as AsyncIterable<BenchmarkResult>) {
    console.log(`| ${description} | ${result} | ${peerResult} | ${ratio?.toFixed(2) ?? ''} |`);
  }
}
