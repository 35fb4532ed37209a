import type { FormField, FormRecord } from '../forms/form-record.ts';
import { type BodyTextCollector, collapseWhitespace, type TextRange } from './body-text-collector.ts';
import { HTML_LIMITS } from './html-limits.ts';

/** The document or a shadow root. Id references resolve only within one scope. */
export class TreeScope {
  readonly formsById = new Map<string, FormRecord>();
  /** The text ranges of labels, keyed by their `for` attribute. */
  readonly labelsByTargetId = new Map<string, TextRange[]>();
  /** The text ranges of elements, keyed by their `id` attribute. */
  readonly textRangesById = new Map<string, TextRange>();
  /** HTML's "form element pointer": the form whose end tag has not been parsed yet. */
  unclosedForm: FormRecord | null = null;
}

/** A control whose form and label are unresolved, because they may occur later in the document. */
export interface PendingField {
  field: FormField;
  treeScope: TreeScope;
  /** The enclosing form, or the id in the control's `form` attribute. */
  owner: FormRecord | string;
  wrappingLabel: TextRange | null;
  /** The button text, if the control is a button. */
  caption: TextRange | string;
  labelledBy: string | undefined;
  fallbackLabel: string;
}

const MAX_LABEL_COUNT = 5;

export function resolveFieldLabel(pendingField: PendingField, body: BodyTextCollector): string {
  const { field, treeScope, caption } = pendingField;
  const joinRangeTexts = (ranges: (TextRange | null | undefined)[]): string =>
    collapseWhitespace(
      ranges.map((range) => (range ? body.getRangeText(range, HTML_LIMITS.maxLabelLength) : '')).join(' '),
    );
  const labels = field.id ? (treeScope.labelsByTargetId.get(field.id)?.slice(0, MAX_LABEL_COUNT) ?? []) : [];
  const label =
    (typeof caption === 'string' ? collapseWhitespace(caption) : joinRangeTexts([caption])) ||
    joinRangeTexts([pendingField.wrappingLabel, ...labels]) ||
    joinRangeTexts(
      pendingField.labelledBy
        ?.trim()
        .split(/\s+/, MAX_LABEL_COUNT)
        .map((id) => treeScope.textRangesById.get(id)) ?? [],
    ) ||
    collapseWhitespace(pendingField.fallbackLabel);
  return label.slice(0, HTML_LIMITS.maxLabelLength);
}
