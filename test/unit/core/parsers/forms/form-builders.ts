export const createFieldRecord = (type, name, overrides = {}) => ({ type, name, value: '', label: '', ...overrides });
export const createSelectRecord = (name, values, overrides = {}) =>
  createFieldRecord('select', name, {
    options: values.map((value) => ({ value: value.replace('*', ''), label: value, selected: value.endsWith('*') })),
    ...overrides,
  });
export const createFormRecord = (fields, overrides = {}) => ({
  action: 'https://a.test/do',
  method: 'get' as const,
  charset: 'UTF-8',
  nofollow: false,
  offset: 0,
  fields,
  ...overrides,
});
