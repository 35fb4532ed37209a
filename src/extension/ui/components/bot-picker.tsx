import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isUserAgentToken } from '../../../core/parsers/robots/product-token.ts';
import { BOTS, getBotProfile } from '../../../core/verdict/bots/bot-registry.ts';
import { PURPOSE_LABELS } from '../../../core/verdict/bots/purpose-labels.ts';

interface Props {
  value: string;
  /** Called with a bot profile ID, or with a custom user-agent token as the user typed it. */
  onChange: (id: string) => void;
}

/** The value of the custom token option. The empty string cannot collide with a valid token. */
const CUSTOM_TOKEN_OPTION = '';

function TokenField({ onToken, onCancel }: { onToken: (token: string) => void; onCancel: () => void }): JSX.Element {
  const inputRef = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => inputRef.current!.focus(), []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    // By default, Escape closes the popup and Enter submits an enclosing form.
    event.preventDefault();
    const input = inputRef.current!;
    const token = input.value.trim();
    if (event.key === 'Escape' || token === '') return onCancel();
    if (isUserAgentToken(token)) return onToken(token);
    input.setCustomValidity('Type only the crawler’s token, such as MJ12bot: letters, digits, “-” and “_”.');
    input.reportValidity();
  }

  return (
    <input
      ref={inputRef}
      class="bot-picker"
      aria-label="User-agent token"
      placeholder="Token, then Enter"
      autocomplete="off"
      spellcheck={false}
      onInput={({ currentTarget }) => currentTarget.setCustomValidity('')}
      onKeyDown={onKeyDown}
    />
  );
}

/** Renders a selector of bot profiles grouped by purpose, with an option to enter a custom user-agent token. */
export function BotPicker({ value, onChange }: Props): JSX.Element {
  const [mode, setMode] = useState<'list' | 'typing' | 'back-to-list'>('list');
  const selectRef = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => {
    if (mode === 'back-to-list') selectRef.current!.focus();
  }, [mode]);

  const selectBot = (token: string): void => {
    const bot = getBotProfile(token);
    onChange(BOTS.includes(bot) ? bot.id : token);
  };
  if (mode === 'typing') {
    const closeTokenField = (): void => setMode('back-to-list');
    const handleToken = (token: string): void => {
      selectBot(token);
      closeTokenField();
    };
    return <TokenField onToken={handleToken} onCancel={closeTokenField} />;
  }

  const selectedBot = getBotProfile(value);
  const bots = BOTS.includes(selectedBot) ? BOTS : [...BOTS, selectedBot];
  return (
    <select
      ref={selectRef}
      class="bot-picker"
      aria-label="Bot"
      value={selectedBot.id}
      onChange={({ currentTarget }) =>
        currentTarget.value === CUSTOM_TOKEN_OPTION ? setMode('typing') : selectBot(currentTarget.value)
      }
    >
      {[...Map.groupBy(bots, ({ purpose }) => purpose)].map(([purpose, groupBots]) => (
        <optgroup key={purpose} label={PURPOSE_LABELS[purpose]}>
          {groupBots.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
      <option value={CUSTOM_TOKEN_OPTION}>Another token…</option>
    </select>
  );
}
