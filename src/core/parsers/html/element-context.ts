import type { FieldOption, FormField, FormRecord } from '../forms/form-record.ts';
import type { TextRange } from './body-text-collector.ts';
import type { OpenElement } from './open-element-stack.ts';
import { TreeScope } from './pending-fields.ts';

/**
 * The state that content inherits from its ancestor elements. An element that changes no state shares its parent's
 * object.
 */
export interface ElementContext {
  treeScope: TreeScope;
  /** True inside a `<template>` that is not a declarative shadow root. */
  isInert: boolean;
  /** True if text in this context is excluded from the body text. */
  isHidden: boolean;
  headingLevel: number;
  /** The `dir` attribute of the nearest ancestor that has a valid one. */
  dir: string;
  form: FormRecord | null;
  /** The enclosing label without a `for` attribute, which labels its first descendant control. */
  label: { text: TextRange; hasControl: boolean } | null;
  isDisabled: boolean;
  /** The nearest disabled fieldset, and whether its parent context is also disabled. */
  fieldset: { depth: number; hasLegend: boolean; isAncestorDisabled: boolean } | null;
  /** The enclosing select or textarea. */
  control: FormField | null;
  /** The enclosing option. If set, text is appended to its label instead of the body text. */
  option: FieldOption | null;
}

export type PageElement = OpenElement<ElementContext>;

export const createRootContext = (): ElementContext => ({
  treeScope: new TreeScope(),
  isInert: false,
  isHidden: false,
  headingLevel: 0,
  dir: 'ltr',
  form: null,
  label: null,
  isDisabled: false,
  fieldset: null,
  control: null,
  option: null,
});

export function updateElementContext(element: PageElement, overrides: Partial<ElementContext>): void {
  element.context = { ...element.context, ...overrides };
}

export function addCloseListener(element: PageElement, listener: () => void): void {
  const previousListener = element.onClose;
  element.onClose = () => {
    previousListener?.();
    listener();
  };
}
