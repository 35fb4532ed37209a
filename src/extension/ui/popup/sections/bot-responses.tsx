import { signal, type Signal } from '@preact/signals';
import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { BotResponse } from '../../../../core/compare/user-agent-comparison.ts';
import {
  describeBotResponse,
  formatResponseStatus,
  hasDifferences,
  summarizeBotResponses,
} from '../../../../core/presentation/bot-response-messages.ts';
import { getBotProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import {
  USER_AGENT_PORT_NAME,
  type UserAgentEvent,
  type UserAgentRequest,
} from '../../../messages/user-agent-protocol.ts';
import { Note } from '../../components/note.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import './bot-responses.css';

function ResponseRow({ response }: { response: BotResponse }): JSX.Element {
  const { statusText, statusLevel, lines } = describeBotResponse(response);
  return (
    <tr>
      <th scope="row">{getBotProfile(response.botId).name}</th>
      <td>{statusLevel ? <StatusLabel statusLevel={statusLevel}>{statusText}</StatusLabel> : statusText}</td>
      <td class={statusLevel === 'warning' ? undefined : 'muted'}>
        {lines.map((line) => (
          <div key={line}>{line}</div>
        ))}
      </td>
    </tr>
  );
}

function ResponseTable({ comparison }: { comparison: Comparison }): JSX.Element | null {
  if (!comparison.ownResponse) return null;
  // Sort only at the end, so that rows do not move while they arrive.
  const responses = comparison.end
    ? comparison.responses.toSorted((a, b) => Number(hasDifferences(b)) - Number(hasDifferences(a)))
    : comparison.responses;
  return (
    <table aria-label="Responses by user agent">
      <thead>
        <tr>
          <th scope="col">User agent</th>
          <th scope="col">Status</th>
          <th scope="col">Differences</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th scope="row">Crawlsight</th>
          <td>{formatResponseStatus(comparison.ownResponse.status)}</td>
          <td />
        </tr>
        {responses.map((response) => (
          <ResponseRow key={response.botId} response={response} />
        ))}
      </tbody>
    </table>
  );
}

interface Comparison {
  ownResponse?: { status: number | null; botCount: number };
  responses: BotResponse[];
  end?: { error: string | null };
}

function applyEvent(comparison: Comparison, event: UserAgentEvent): Comparison {
  if (event.type === 'own-response') return { ...comparison, ownResponse: event };
  if (event.type === 'end') return { ...comparison, end: comparison.end ?? event };
  return { ...comparison, responses: [...comparison.responses, event.response] };
}

function describeProgress({ ownResponse, responses, end }: Comparison): string {
  if (end) return end.error === null ? summarizeBotResponses(responses) : '';
  const countText = ownResponse ? ` ${responses.length} of ${ownResponse.botCount} done.` : '';
  return `Requesting at the polite crawl speed, within any Crawl-delay.${countText} Keep this open.`;
}

/** The comparisons of this popup by URL, which outlast the collapsing of their section. */
const comparisonsByUrl = new Map<string, Signal<Comparison | null>>();

function startComparison(request: UserAgentRequest, comparison: Signal<Comparison | null>): void {
  const port = browser.runtime.connect({ name: USER_AGENT_PORT_NAME });
  const handleEvent = (event: UserAgentEvent): void => {
    comparison.value = applyEvent(comparison.peek()!, event);
    if (event.type === 'end') port.disconnect();
  };
  comparison.value = { responses: [] };
  port.onMessage.addListener((message) => handleEvent(message as UserAgentEvent));
  port.onDisconnect.addListener(() =>
    handleEvent({ type: 'end', error: 'The browser stopped Crawlsight’s background before it was done.' }),
  );
  port.postMessage(request);
}

/** Renders the button that requests the page as each bot, and the table of responses. */
export function BotResponses({ request, canRequest }: { request: UserAgentRequest; canRequest: boolean }): JSX.Element {
  const comparisonSignal = comparisonsByUrl.getOrInsertComputed(request.url, () => signal(null));
  const comparison = comparisonSignal.value;
  const isRunning = comparison !== null && !comparison.end;
  return (
    <div class="bot-responses">
      <p role="status">
        {comparison
          ? describeProgress(comparison)
          : 'The access above reads robots.txt only. A server or firewall can still block a bot by its user agent.'}
      </p>
      {comparison?.end?.error && <Note icon="warning">{comparison.end.error}</Note>}
      {canRequest && (
        <button aria-disabled={isRunning} onClick={() => isRunning || startComparison(request, comparisonSignal)}>
          {comparison?.end ? 'Request again' : 'Request as each bot'}
        </button>
      )}
      {comparison && <ResponseTable comparison={comparison} />}
      {comparison?.ownResponse && (
        <p class="muted">
          Bots without a published user agent are not listed. Sent from your IP address, so a server that verifies a
          bot’s address may treat the real one differently. Raw HTML is compared.
        </p>
      )}
    </div>
  );
}
