import robotsParser from 'robots-parser';
import { encodeByteString } from '../../src/core/parsers/robots/byte-string.ts';
import { parseRobots } from '../../src/core/parsers/robots/parse-robots.ts';
import { getRuleSet } from '../../src/core/parsers/robots/rule-set.ts';
import { type BenchmarkResult, formatRoundedNumber, measureDurationMs, measureInterleavedMedians } from '../measure.ts';

const ORIGIN = 'https://shop.test';

/**
 * Generates a robots.txt with `ruleCount` rules, 30% of which contain a wildcard, and URLs built from the same words.
 */
export function generateRobotsSample(ruleCount: number) {
  let seed = ruleCount;
  const getRandomInt = (limit: number) =>
    Math.floor(((seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647) * limit);
  const words = Array.from({ length: ruleCount * 2 }, () => (36 ** 3 + getRandomInt(36 ** 6)).toString(36));
  const selectRandomWord = () => words[getRandomInt(words.length)];
  const wildcardGenerators = [
    () => `/*?${selectRandomWord()}=`,
    () => `/*/${selectRandomWord()}/`,
    () => `/${selectRandomWord()}/*.${selectRandomWord()}$`,
  ];
  const literalGenerators = [() => `/${selectRandomWord()}/`, () => `/${selectRandomWord()}/${selectRandomWord()}`];
  const rules = Array.from(
    { length: ruleCount },
    (_, index) =>
      `${getRandomInt(5) ? 'Disallow' : 'Allow'}: ${index % 10 < 3 ? wildcardGenerators[getRandomInt(3)]() : literalGenerators[getRandomInt(2)]()}`,
  );
  const urls = Array.from(
    { length: 50_000 },
    () =>
      new URL(
        `/${selectRandomWord()}/${selectRandomWord()}/${selectRandomWord()}${getRandomInt(3) ? '.html' : `?${selectRandomWord()}=1`}`,
        ORIGIN,
      ).href,
  );
  return { text: `User-agent: *\n${rules.join('\n')}`, urls };
}

export async function* runBenchmark(): AsyncGenerator<BenchmarkResult> {
  for (const ruleCount of [20, 300, 5000]) {
    const { text, urls } = generateRobotsSample(ruleCount);
    const ruleSet = getRuleSet(parseRobots(encodeByteString(text)), { dialect: 'google', tokens: ['*'] });
    const peerParser = robotsParser(`${ORIGIN}/robots.txt`, text);
    const peerUrls = urls.slice(0, 1_000_000 / ruleCount);
    if (peerUrls.some((url) => ruleSet.evaluateUrl(url).isAllowed !== peerParser.isAllowed(url)))
      throw new Error('The two disagree.');
    const createRateSampler = (sampleUrls: string[], checkUrl: (url: string) => unknown) => async () =>
      (1000 * sampleUrls.length) / (await measureDurationMs(() => sampleUrls.forEach(checkUrl)));
    const [crawlsightRate, peerRate] = await measureInterleavedMedians(7, [
      createRateSampler(urls, (url) => ruleSet.evaluateUrl(url)),
      createRateSampler(peerUrls, (url) => peerParser.isAllowed(url)),
    ]);
    yield {
      description: `robots.txt of ${formatRoundedNumber(ruleCount)} rules, URLs/s`,
      result: formatRoundedNumber(crawlsightRate),
      peerResult: `robots-parser ${formatRoundedNumber(peerRate)}`,
      ratio: crawlsightRate / peerRate,
    };
  }
}
