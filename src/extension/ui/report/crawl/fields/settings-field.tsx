import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { Settings } from '../../../../../core/model/settings.ts';
import { Icon } from '../../../components/icon.tsx';
import type { SettingsFieldErrors } from './field-group.ts';

interface ControlProps {
  id: string;
  name: string;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

interface SettingsFieldProps {
  name: keyof Settings;
  label: string;
  hint?: string;
  errors: SettingsFieldErrors;
  children: (controlProps: ControlProps) => JSX.Element;
}

/** Renders the label and control of one setting, followed by its validation error or, if there is none, by `hint`. */
export function SettingsField({ name, label, hint, errors, children }: SettingsFieldProps): JSX.Element {
  const id = useId();
  const errorMessage = errors[name];
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, name, 'aria-invalid': errorMessage !== undefined, 'aria-describedby': `${id}-note` })}
      <p id={`${id}-note`} class={errorMessage ? 'refused small' : 'muted small'}>
        {errorMessage && <Icon name="warning" />} {errorMessage ?? hint}
      </p>
    </div>
  );
}

export function SelectOptions({
  labels,
  selectedValue,
}: {
  labels: Record<string, string>;
  selectedValue: string;
}): JSX.Element {
  return (
    <>
      {Object.entries(labels).map(([value, label]) => (
        <option key={value} value={value} {...{ defaultSelected: value === selectedValue }}>
          {label}
        </option>
      ))}
    </>
  );
}

export interface RadioOption {
  label: string;
  hint: string;
}

interface RadioOptionsProps<Value extends string> {
  name: keyof Settings;
  values: readonly Value[];
  options: Record<Value, RadioOption>;
  selectedValue: Value;
}

export function RadioOptions<Value extends string>({
  name,
  values,
  options,
  selectedValue,
}: RadioOptionsProps<Value>): JSX.Element {
  return (
    <>
      {values.map((value) => (
        <label key={value} class="field">
          <span>
            <input type="radio" name={name} value={value} defaultChecked={value === selectedValue} />{' '}
            {options[value].label}
          </span>{' '}
          <span class="muted">{options[value].hint}</span>
        </label>
      ))}
    </>
  );
}
