import type { JSX } from 'preact';
import { previewForm } from '../../../core/audit/form-preview.ts';
import type { PageRecord } from '../../../core/model/page-record.ts';
import type { FormRecord } from '../../../core/parsers/forms/form-record.ts';
import { describePreview } from '../../../core/presentation/form-messages.ts';
import { formatDisplayUrl } from './url-link.tsx';

/**
 * Renders sample submission URLs of `form` as plain text, because clicking a link would submit the form with the user's
 * cookies.
 */
export function FormPreview({ form, page }: { form: FormRecord; page: PageRecord }): JSX.Element {
  const preview = previewForm(form, page);
  return (
    <div class="form-preview">
      <p>
        {describePreview(preview)}{' '}
        {preview.sampleUrls.length > 0 && <span class="muted">A sample, made with no request:</span>}
      </p>
      {preview.sampleUrls.map((url) => (
        <div key={url} class="url">
          {formatDisplayUrl(url, page.url)}
        </div>
      ))}
    </div>
  );
}
