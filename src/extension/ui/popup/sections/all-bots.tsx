import type { JSX } from 'preact';
import type { Audit } from '../../../../core/audit/audit.ts';
import { type BotVerdict, groupVerdictsByPurpose } from '../../../../core/audit/bot-verdicts.ts';
import {
  getBotStatusLevel,
  getBotVerdictLabel,
  summarizeBotVerdicts,
} from '../../../../core/presentation/bot-labels.ts';
import type { BotProfile } from '../../../../core/verdict/bots/bot-profile.ts';
import { hasProfile } from '../../../../core/verdict/bots/bot-registry.ts';
import { PURPOSE_LABELS } from '../../../../core/verdict/bots/purpose-labels.ts';
import { Disclosure } from '../../components/disclosure.tsx';
import { StatusLabel } from '../../components/status-label.tsx';
import { UrlLink } from '../../components/url-link.tsx';
import { RobotsTesterLink } from './robots-tester-link.tsx';

interface Props {
  audit: Audit;
  verdicts: BotVerdict[];
  onSelect: (id: string) => void;
}

function BotProfileDetails({ bot }: { bot: BotProfile }): JSX.Element {
  return (
    <div class="bot-profile">
      <h3>About {bot.name}</h3>
      {bot.controlledUsage && <p>It governs {bot.controlledUsage}.</p>}
      {hasProfile(bot) ? (
        <p>
          {bot.vendor}. Checked on {bot.verifiedDate} against <UrlLink url={bot.sourceUrl} />
        </p>
      ) : (
        <p>Crawlsight has no profile for this token.</p>
      )}
      {bot.assumptions.length > 0 && <p>Assumed: {bot.assumptions.join(' ')}</p>}
    </div>
  );
}

export function AllBotsSection({ audit, verdicts, onSelect }: Props): JSX.Element {
  return (
    <Disclosure title="All bots" summary={summarizeBotVerdicts(verdicts)}>
      {[...groupVerdictsByPurpose(verdicts)].map(([purpose, purposeVerdicts]) => (
        <div key={purpose} class="bot-group">
          <h3>{PURPOSE_LABELS[purpose]}</h3>
          {[...Map.groupBy(purposeVerdicts, getBotVerdictLabel)].map(([label, labelVerdicts]) => (
            <div key={label} role="group" aria-label={label}>
              <StatusLabel statusLevel={getBotStatusLevel(labelVerdicts[0]!)}>{label}</StatusLabel>
              {labelVerdicts.map(({ bot }) => (
                <button
                  key={bot.id}
                  aria-pressed={bot.id === audit.bot.id}
                  onClick={() => bot.id !== audit.bot.id && onSelect(bot.id)}
                >
                  {bot.name}
                </button>
              ))}
            </div>
          ))}
        </div>
      ))}
      <BotProfileDetails bot={audit.bot} />
      <RobotsTesterLink page={audit.start} />
    </Disclosure>
  );
}
