import { removeQuery } from '../../url/http-url.ts';
import type { FormField, FormRecord } from './form-record.ts';

type FormSignature = Pick<FormRecord, 'method' | 'action'> & { fields: Pick<FormField, 'type' | 'name'>[] };

/** Returns a key that is equal for the same form on different pages, regardless of its field values. */
export const getFormKey = ({ method, action, fields }: FormSignature): string =>
  JSON.stringify([
    method,
    action && removeQuery(action),
    [...new Set(fields.map(({ type, name }) => `${type} ${name}`))].sort(),
  ]);
