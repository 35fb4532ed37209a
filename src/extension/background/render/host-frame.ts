import type { Runtime } from 'webextension-polyfill';
import type { RenderOptions } from '../../../crawler/ports.ts';
import type {
  CommandEnvelope,
  HostCommand,
  HostEnvelope,
  HostMessage,
  StaticResource,
} from '../../messages/render-protocol.ts';
import { createAllowRule, createOriginHeaderRules } from './render-rules.ts';
import type { RenderSession } from './render-session.ts';

/** A script or stylesheet for which a rule has been requested. */
export interface AllowedResource extends StaticResource {
  /** Resolves to false if the browser rejected the rule. */
  isRuleAdded: Promise<boolean>;
  /** The render that requested the rule, and so puts the response in the memory cache. */
  firstRender: { index: number; ended: Promise<void> };
}

/** The background script's side of a frame that provides one origin, in which any number of pages are rendered. */
export class HostFrame {
  readonly session: RenderSession;
  readonly allowedResources = new Map<string, AllowedResource>();
  /** Resolves to false if the frame could not be loaded. */
  readonly isOpen: Promise<boolean>;
  /** The time of the last message, which shows that the frame's thread is not blocked. */
  lastMessageAt = 0;
  readonly #hostname: string;
  readonly #originsWithHeaders = new Set<string>();
  readonly #listenersByAttemptId = new Map<string, (message: HostMessage) => void>();
  #port: Runtime.Port | null = null;

  constructor(session: RenderSession, pageUrl: string, options: RenderOptions) {
    this.session = session;
    this.#hostname = new URL(pageUrl).hostname;
    this.isOpen = this.#openFrame(pageUrl, options).then(
      () => this.#port !== null,
      () => false,
    );
  }

  /** Lets the browser request `resource`, which the policy of `options` has approved. */
  allowResource(
    resource: StaticResource,
    options: RenderOptions,
    firstRender: AllowedResource['firstRender'],
  ): AllowedResource {
    return this.allowedResources.getOrInsertComputed(resource.url, (url) => {
      const { origin } = new URL(url);
      const rules = [createAllowRule(url, this.#hostname, ['script', 'stylesheet'])];
      if (!this.#originsWithHeaders.has(origin))
        rules.push(...createOriginHeaderRules(origin, this.#hostname, options.getOriginHeaders(origin)));
      this.#originsWithHeaders.add(origin);
      const isRuleAdded = this.session.rules.addRules(rules).then(
        () => true,
        () => false,
      );
      return { ...resource, isRuleAdded, firstRender };
    });
  }

  addListener(attemptId: string, listener: (message: HostMessage) => void): void {
    this.#listenersByAttemptId.set(attemptId, listener);
  }

  removeListener(attemptId: string): void {
    this.#listenersByAttemptId.delete(attemptId);
  }

  sendCommand(attemptId: string, command: HostCommand): void {
    if (this.#port) this.#port.postMessage({ attemptId, command } satisfies CommandEnvelope);
    else this.#listenersByAttemptId.get(attemptId)?.({ type: 'failure', failure: 'crash' });
  }

  async #openFrame(pageUrl: string, options: RenderOptions): Promise<void> {
    const { origin } = new URL(pageUrl);
    await this.session.ready;
    await this.session.rules.addRules([
      createAllowRule(pageUrl, location.host, ['sub_frame']),
      ...createOriginHeaderRules(origin, location.host, options.getOriginHeaders(origin)),
    ]);
    await options.runPageRequest(async () => this.#attachPort(await this.session.openHostFrame(pageUrl)));
  }

  #attachPort(port: Runtime.Port): void {
    this.#port = port;
    port.onMessage.addListener((value) => {
      const envelope = value as HostEnvelope;
      this.lastMessageAt = performance.now();
      if (envelope !== 'heartbeat') this.#listenersByAttemptId.get(envelope.attemptId)?.(envelope.message);
    });
    port.onDisconnect.addListener(() => {
      this.#port = null;
      for (const listener of this.#listenersByAttemptId.values()) listener({ type: 'failure', failure: 'crash' });
    });
  }
}
