import type { JSX } from 'preact';
import { RENDER_MODES, type RenderMode } from '../../../../../core/model/settings.ts';
import { CAN_RENDER_IN_ISOLATION } from '../../../../messages/render-support.ts';
import type { StandaloneFieldGroup } from './field-group.ts';
import { type RadioOption, RadioOptions } from './settings-field.tsx';

export const NO_RENDERER_MESSAGE =
  'Firefox cannot render a page in isolation from your session. To render, use Crawlsight in Chrome or Edge, or its command line.';

const RENDER_OPTIONS: Record<RenderMode, RadioOption> = {
  auto: { label: 'Auto', hint: 'The first 200 pages with scripts, then those that need it and a sample.' },
  always: { label: 'Always', hint: 'Every page that has scripts.' },
  never: { label: 'Never', hint: 'Raw HTML only. No script is run or requested.' },
};

export function RenderModeOptions({ selectedMode }: { selectedMode: RenderMode }): JSX.Element {
  return CAN_RENDER_IN_ISOLATION ? (
    <RadioOptions name="render" values={RENDER_MODES} options={RENDER_OPTIONS} selectedValue={selectedMode} />
  ) : (
    <p class="muted">
      <input type="hidden" name="render" value={selectedMode} />
      {NO_RENDERER_MESSAGE}
    </p>
  );
}

export const renderFieldGroup: StandaloneFieldGroup = {
  title: 'Render JavaScript',
  Fields: ({ initialSettings }) => <RenderModeOptions selectedMode={initialSettings.render} />,
  parseFields: (getFieldValue) => ({ render: getFieldValue('render') }),
};
