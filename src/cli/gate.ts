import { formatGateAsText, type Gate } from '../core/formats/gate/gate.ts';
import { getOrigin } from '../core/url/http-url.ts';
import { decodeUrlsInText } from '../core/url/url-display.ts';
import { printLine, printWarning } from './terminal.ts';

const EXIT_STATUS: Record<Gate['result'], number> = { passed: 0, failed: 1, unknown: 2 };

/**
 * Sets the exit status from `gate`. Call it before printing, because the process exits if the consumer closes standard
 * output early.
 */
export function setExitStatus(gate: Pick<Gate, 'result'> | null): void {
  if (gate && gate.result !== 'passed') process.exitCode = EXIT_STATUS[gate.result];
}

export function printGate(gate: Gate | null, isJsonOutput: boolean | undefined): void {
  if (!gate) return;
  const text = decodeUrlsInText(formatGateAsText(gate));
  if (isJsonOutput) printWarning(text);
  else printLine(`\n${text}`);
  if (gate.result === 'unknown' && (gate.baseline?.partial || gate.failOn?.cutShort) && gate.incomplete.length > 0) {
    printWarning(
      'If a page limit is the cause, raise --max-pages. To pass on the URLs that were checked, add --allow-partial.',
    );
  }
  const canonicalisedPage = gate.baseline?.lost.find(
    ({ reason, url, baselineUrl }) => reason === 'canonicalised' && url !== baselineUrl,
  );
  if (canonicalisedPage)
    printWarning(
      `If this copy’s canonicals rightly name production, give --production ${getOrigin(canonicalisedPage.baselineUrl)}.`,
    );
}
