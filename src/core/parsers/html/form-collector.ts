import { labelToName } from '@exodus/bytes/encoding-browser.js';
import { normalizeUrl } from '../../url/http-url.ts';
import type { FormField, FormRecord } from '../forms/form-record.ts';
import { type BodyTextCollector, collapseWhitespace, type TextRange } from './body-text-collector.ts';
import type { ByteOffsetMapper } from './byte-offsets.ts';
import { addCloseListener, type PageElement, updateElementContext } from './element-context.ts';
import { getButtonCaption, parseFormField, parseFormMethod } from './form-field.ts';
import { HTML_LIMITS } from './html-limits.ts';
import { parseRelKeywords } from './link-relations.ts';
import { type PendingField, resolveFieldLabel } from './pending-fields.ts';
import type { StartTag } from './start-tag.ts';
import { getOutputEncoding, type UrlResolver } from './url-resolver.ts';

/** Collects forms and their controls, including controls outside the form element. */
export class FormCollector {
  private readonly forms: FormRecord[] = [];
  private readonly pendingFields: PendingField[] = [];
  private optionCount = 0;
  private readonly body: BodyTextCollector;
  private readonly charset: string;
  private readonly getByteOffset: ByteOffsetMapper;

  constructor(body: BodyTextCollector, charset: string, getByteOffset: ByteOffsetMapper) {
    this.body = body;
    this.charset = charset;
    this.getByteOffset = getByteOffset;
  }

  addElement(tag: StartTag, element: PageElement): void {
    switch (tag.name) {
      case 'form':
        return this.addForm(tag, element);
      case 'input':
      case 'button':
      case 'select':
      case 'textarea':
        return this.addField(tag, element);
      case 'label':
        return this.addLabel(tag, element);
      case 'option':
        return this.addOption(tag, element);
      case 'optgroup':
        if (tag.has('disabled')) updateElementContext(element, { isDisabled: true });
        return;
      case 'datalist':
        return updateElementContext(element, { isHidden: true, control: null });
      case 'fieldset': {
        if (!tag.has('disabled')) return;
        const fieldset = { depth: element.depth, hasLegend: false, isAncestorDisabled: element.context.isDisabled };
        return updateElementContext(element, { isDisabled: true, fieldset });
      }
      case 'legend': {
        // A fieldset does not disable the controls in its first legend.
        const { fieldset } = element.context;
        if (fieldset?.depth !== element.depth - 1 || fieldset.hasLegend) return;
        fieldset.hasLegend = true;
        return updateElementContext(element, { isDisabled: fieldset.isAncestorDisabled });
      }
    }
  }

  trackTextRange(element: PageElement): TextRange {
    const range = { startIndex: this.body.position, endIndex: this.body.position };
    addCloseListener(element, () => (range.endIndex = this.body.position));
    return range;
  }

  private addForm(tag: StartTag, element: PageElement): void {
    const acceptedCharsets = tag.get('accept-charset')?.split(/[\s,]+/);
    const form: FormRecord = {
      action: tag.get('action') ?? '',
      method: parseFormMethod(tag.get('method')),
      charset: getOutputEncoding(acceptedCharsets?.map((label) => labelToName(label)).find(Boolean) ?? this.charset),
      nofollow: parseRelKeywords(tag.get('rel')).includes('nofollow'),
      fields: [],
      offset: this.getByteOffset(tag.end),
    };
    if (this.forms.length < HTML_LIMITS.maxFormCount) this.forms.push(form);
    const { treeScope } = element.context;
    const id = tag.get('id');
    if (id && !treeScope.formsById.has(id)) treeScope.formsById.set(id, form);
    treeScope.unclosedForm = form;
    updateElementContext(element, { form });
  }

  private addLabel(tag: StartTag, element: PageElement): void {
    const text = this.trackTextRange(element);
    const targetId = tag.get('for');
    if (targetId === undefined) return updateElementContext(element, { label: { text, hasControl: false } });
    const { labelsByTargetId } = element.context.treeScope;
    if (!labelsByTargetId.has(targetId)) labelsByTargetId.set(targetId, []);
    labelsByTargetId.get(targetId)!.push(text);
  }

  private addField(tag: StartTag, element: PageElement): void {
    const { treeScope, form, label, isDisabled, dir } = element.context;
    const field = parseFormField(tag, dir);
    if (isDisabled) field.disabled = true;
    const wrappingLabel = label && !label.hasControl && field.type !== 'hidden' ? label.text : null;
    if (label && wrappingLabel) label.hasControl = true;
    if (tag.name === 'select') updateElementContext(element, { isHidden: true });
    const owner = tag.get('form') ?? treeScope.unclosedForm ?? form;
    if (!owner) return;
    if (tag.name === 'select' || tag.name === 'textarea')
      updateElementContext(element, { control: field, isDisabled: false });
    this.pendingFields.push({
      field,
      treeScope,
      owner,
      wrappingLabel,
      caption: tag.name === 'button' ? this.trackTextRange(element) : getButtonCaption(tag, field),
      labelledBy: tag.get('aria-labelledby'),
      fallbackLabel: tag.get('aria-label') || tag.get('title') || '',
    });
  }

  private addOption(tag: StartTag, element: PageElement): void {
    const { control, isDisabled } = element.context;
    if (!control?.options) return;
    const { options } = control;
    if (isDisabled || tag.has('disabled')) {
      // A disabled option is not submitted, but selecting it deselects the previous options.
      if (!tag.has('selected') || control.multiple) return;
      control.startsEmpty = true;
      for (const previousOption of options) previousOption.selected = false;
      return;
    }
    const option = { value: '', label: '', selected: tag.has('selected') };
    const isFull =
      options.length >= HTML_LIMITS.maxOptionsPerSelect || this.optionCount >= HTML_LIMITS.maxOptionsPerPage;
    if (isFull && (!option.selected || options.at(-1)?.selected)) return;
    options.push(option);
    this.optionCount++;
    const value = tag.get('value');
    const label = tag.get('label');
    updateElementContext(element, { option });
    addCloseListener(element, () => {
      const text = option.label.replace(/[\t\n\f\r ]+/g, ' ').replace(/^ | $/g, '');
      option.value = (value ?? text).slice(0, HTML_LIMITS.maxTextLength);
      option.label = collapseWhitespace(label || text).slice(0, HTML_LIMITS.maxLabelLength);
    });
  }

  buildForms(resolveUrl: UrlResolver, pageUrl: string): FormRecord[] {
    // An empty action resolves to `pageUrl`, regardless of the base URL.
    const resolveAction = (action: string | null): string | null =>
      action ? resolveUrl(action) : normalizeUrl(pageUrl);
    const typesByForm = new Map(this.forms.map((form) => [form, new Set<FormField['type']>()]));
    for (const pendingField of this.pendingFields) {
      const { field, owner, treeScope } = pendingField;
      const form = typeof owner === 'string' ? treeScope.formsById.get(owner) : owner;
      const types = form && typesByForm.get(form);
      if (!types || (form.fields.length >= HTML_LIMITS.maxFieldCount && types.has(field.type))) continue;
      types.add(field.type);
      field.label = resolveFieldLabel(pendingField, this.body);
      if (field.formAction !== undefined) field.formAction = resolveAction(field.formAction);
      form.fields.push(field);
    }
    return this.forms.map((form) => ({ ...form, action: resolveAction(form.action) }));
  }
}
