import type { JSX } from 'preact';
import type { UserAgentMode } from '../../../../../core/model/settings.ts';
import type { BotProfile } from '../../../../../core/verdict/bots/bot-profile.ts';
import { getUserAgentError } from '../../../../../core/verdict/bots/user-agents.ts';
import type { FieldGroup, SettingsFieldErrors } from './field-group.ts';
import { SelectOptions, SettingsField } from './settings-field.tsx';

interface UserAgentFieldProps {
  bot: BotProfile;
  selectedMode: UserAgentMode | undefined;
  hint: string;
  errors: SettingsFieldErrors;
}

export function UserAgentField({ bot, selectedMode = 'crawlsight', hint, errors }: UserAgentFieldProps): JSX.Element {
  const labels: Record<UserAgentMode, string> = {
    crawlsight: 'Crawlsight’s own',
    bot: `${bot.name}’s, followed by Crawlsight’s`,
  };
  return (
    <SettingsField name="userAgent" label="User-Agent header" hint={hint} errors={errors}>
      {(controlProps) => (
        <select {...controlProps}>
          <SelectOptions labels={labels} selectedValue={selectedMode} />
        </select>
      )}
    </SettingsField>
  );
}

export const userAgentFieldGroup = {
  title: 'User agent',
  Fields: ({ initialSettings, errors, report }) => (
    <UserAgentField
      bot={report.bot.value}
      selectedMode={initialSettings.userAgent}
      hint="A bot’s shows whether the server treats it differently. It needs the crawl speed “This is my server”."
      errors={errors}
    />
  ),
  parseFields: (getFieldValue) => ({ userAgent: getFieldValue('userAgent') === 'bot' ? 'bot' : undefined }),
  validateSettings(settings): SettingsFieldErrors | null {
    const userAgent = getUserAgentError(settings);
    return userAgent ? { userAgent } : null;
  },
} satisfies FieldGroup;
