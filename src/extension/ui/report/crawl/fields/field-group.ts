import type { JSX } from 'preact';
import type { BaseIssue } from 'valibot';
import type { Settings } from '../../../../../core/model/settings.ts';
import type { ReportState } from '../../report-state.ts';

/** User-facing validation error messages, keyed by setting name. */
export type SettingsFieldErrors = Partial<Record<keyof Settings, string>>;

export interface FieldsProps {
  initialSettings: Settings;
  errors: SettingsFieldErrors;
}

/** Returns the trimmed value of the form control with the given `name`. */
type FieldValueGetter = (name: string) => string;
type UnvalidatedSettings = Partial<Record<keyof Settings, unknown>>;

/** A group of form fields that does not depend on `ReportState`, so the settings page can also use it. */
export interface StandaloneFieldGroup {
  title: string;
  Fields: (props: FieldsProps) => JSX.Element;
  parseFields: (getFieldValue: FieldValueGetter) => UnvalidatedSettings;
}

/** A group of fields in the New crawl form. */
export interface FieldGroup {
  title: string;
  Fields: (props: FieldsProps & { report: ReportState }) => JSX.Element;
  /** Returns unvalidated values, which the settings schema then validates. `formData` contains the untrimmed values. */
  parseFields: (getFieldValue: FieldValueGetter, formData: FormData) => UnvalidatedSettings;
  /** Returns true if `formData` has a value for this group that is not a setting, such as a file. */
  hasOtherInput?: (formData: FormData) => boolean;
  /** Returns validation errors that the schema cannot detect, or null if there are none. */
  validateSettings?: (settings: Settings, report: ReportState) => SettingsFieldErrors | null;
}

export const createFieldValueGetter =
  (formData: FormData): FieldValueGetter =>
  (name) =>
    ((formData.get(name) as string | null) ?? '').trim();

export const toFieldErrors = (issues: BaseIssue<unknown>[]): SettingsFieldErrors =>
  Object.fromEntries(issues.map(({ path, message }) => [path?.[0].key, message]));

/**
 * Parses an integer such as "2500" or "2,500". Returns NaN for any other `text`, which the schema rejects with its own
 * message.
 */
export const parseIntegerField = (text: string): number =>
  /^(?:\d+|\d{1,3}(?:,\d{3})+)$/.test(text) ? Number(text.replaceAll(',', '')) : NaN;
