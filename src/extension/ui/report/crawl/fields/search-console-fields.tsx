import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import type { SearchConsoleImport } from '../../../../../core/model/search-console.ts';
import type { Settings } from '../../../../../core/model/settings.ts';
import type { FieldGroup } from './field-group.ts';

const FIELD_NAME = 'searchConsole';

/** Returns the selected files. A file input without a selection submits one file with an empty name. */
const getSelectedFiles = (formData: FormData): File[] =>
  (formData.getAll(FIELD_NAME) as File[]).filter(({ name }) => name !== '');

function SearchConsoleFields(): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>Exports</label>
      <input id={id} name={FIELD_NAME} type="file" multiple aria-describedby={`${id}-note`} />
      <p id={`${id}-note`} class="muted small">
        Performance or Page indexing, zip or CSV. Their URLs are fetched first, within the page limit.
      </p>
    </div>
  );
}

export const searchConsoleFieldGroup: FieldGroup = {
  title: 'Search Console',
  Fields: SearchConsoleFields,
  parseFields: () => ({}),
  hasOtherInput: (formData) => getSelectedFiles(formData).length > 0,
};

/** Reads the exports that are selected in the New crawl form. The parser is loaded only if there is one. */
export async function readSearchConsoleField(formData: FormData, settings: Settings): Promise<SearchConsoleImport[]> {
  const files = getSelectedFiles(formData);
  if (files.length === 0) return [];
  return (await import('../../search-console/read-export-files.ts')).readExportFiles(files, settings);
}
