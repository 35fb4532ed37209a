export interface FieldOption {
  value: string;
  label: string;
  selected: boolean;
}

/** A form control. Fields are stored in document order, and each radio button or checkbox is a separate field. */
export interface FormField {
  /** The lower-case type of an input (`text` if missing or unknown) or of a button, or `select` or `textarea`. */
  type: string;
  /** Empty if the control has no `name` attribute, in which case it is not submitted. */
  name: string;
  /** The value in the markup (`on` for a radio button or checkbox without one). User input is never stored. */
  value: string;
  /** The text of the control's labels, or else its `aria-label` or `title`. For a button, the button text. */
  label: string;
  id?: string;
  placeholder?: string;
  autocomplete?: string;
  checked?: true;
  /** Set if the control is disabled by its own attribute or by an ancestor fieldset. */
  disabled?: true;
  required?: true;
  readonly?: true;
  multiple?: true;
  /**
   * Set for a select that does not default to its first option: a list box, or a select whose selected option is
   * disabled.
   */
  startsEmpty?: true;
  /** The parameter name under which the text direction is submitted, and the effective `dir` value. */
  dirname?: { name: string; dir: string };
  min?: string;
  max?: string;
  step?: string;
  /** The enabled options of a select. */
  options?: FieldOption[];
  /** Set on a submit button that overrides its form's action or method. */
  formAction?: string | null;
  formMethod?: FormMethod;
}

export const isTextBox = ({ type }: FormField): boolean => /^(?:text|search|textarea)$/.test(type);

/** Returns the values that a select, radio button or checkbox can submit. */
export const getOptionValues = (field: FormField): string[] =>
  field.type === 'radio' || field.type === 'checkbox' ? [field.value] : (field.options ?? []).map(({ value }) => value);

export type FormMethod = 'get' | 'post' | 'dialog';

export interface FormRecord {
  /** The absolute action URL including its query, or null if it is not an http(s) URL. */
  action: string | null;
  method: FormMethod;
  /** The character encoding in which a browser submits the form. */
  charset: string;
  /** True if the form has `rel="nofollow"`. */
  nofollow: boolean;
  /** The form's controls, including those associated with it through the `form` attribute. */
  fields: FormField[];
  offset: number;
}

/** The reasons for a form verdict, in evaluation order. */
export type FormReason =
  | 'password'
  | 'post'
  | 'file'
  | 'personal'
  | 'action-like'
  | 'off-site'
  | 'nofollow'
  | 'robots-blocked'
  | 'no-inputs'
  | 'eligible';

export interface FormVerdict {
  reason: FormReason;
  /** A one-sentence message for the user, which names the deciding field if there is one. */
  explanation: string;
}

/** The page and site information that is required to evaluate a form. */
export interface FormContext {
  /** True if the page's directives include nofollow. */
  nofollow: boolean;
  isOnSite(url: string): boolean;
  /** Returns the robots.txt line that disallows `url`, or null if `url` is allowed. */
  findBlockingRule(url: string): string | null;
}
