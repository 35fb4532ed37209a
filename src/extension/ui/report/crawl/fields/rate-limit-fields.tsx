import type { JSX } from 'preact';
import { getPaceSettings, RATE_LIMIT_PRESETS, type RateLimitPreset } from '../../../../../core/model/settings.ts';
import type { StandaloneFieldGroup } from './field-group.ts';
import { type RadioOption, RadioOptions } from './settings-field.tsx';

const RATE_LIMIT_OPTIONS: Record<RateLimitPreset, RadioOption> = {
  polite: { label: 'Polite', hint: 'Up to five requests a second, and fewer if the site asks or slows.' },
  classic: { label: 'Classic', hint: 'One request a minute.' },
  owner: {
    label: 'This is my server',
    hint: 'Six at once. Ignores Crawl-delay and rules that apply only to Crawlsight.',
  },
};

export function RateLimitOptions({
  selectedPreset,
  presets = RATE_LIMIT_PRESETS,
}: {
  selectedPreset: RateLimitPreset;
  presets?: readonly RateLimitPreset[];
}): JSX.Element {
  return <RadioOptions name="pace" values={presets} options={RATE_LIMIT_OPTIONS} selectedValue={selectedPreset} />;
}

export const rateLimitFieldGroup: StandaloneFieldGroup = {
  title: 'Crawl speed',
  Fields: ({ initialSettings }) => <RateLimitOptions selectedPreset={initialSettings.pace} />,
  parseFields: (getFieldValue) => getPaceSettings(getFieldValue('pace') as RateLimitPreset),
};
