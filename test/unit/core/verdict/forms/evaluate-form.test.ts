import { expect, test } from 'vitest';
import { evaluateForm } from '../../../../../src/core/verdict/forms/evaluate-form.ts';
import { createFieldRecord, createFormRecord, createSelectRecord } from '../../parsers/forms/form-builders.ts';

const UNRESTRICTED_CONTEXT = {
  nofollow: false,
  isOnSite: (url) => url.startsWith('https://a.test/'),
  findBlockingRule: () => null,
};
const evaluateFields = (fields, formOverrides = {}, context = {}) =>
  evaluateForm(createFormRecord(fields, formOverrides), { ...UNRESTRICTED_CONTEXT, ...context });
const createTextField = (label, name = 'f1') => createFieldRecord('text', name, { label });
const createSubmitButton = (label) => createFieldRecord('submit', '', { label });
const KIND_SELECT = createSelectRecord('kind', ['cups', 'plates']);
const splitLabels = (text) => text.split(/\s*[|\n]\s*/);

test.each(
  splitLabels(`Name | Your name | Last name | E-mail | Phone | Username | Date of birth | Address | Search by email address
  Seu telefone | Nome | CPF | Endereço | Correo electrónico | Apellidos | Teléfono | Vorname | Ihre Telefonnummer | Straße
  Prénom | Votre nom | Courriel | Ваше имя | Телефон | Фамилия | Họ và tên | Số điện thoại | so dien thoai | Địa chỉ
  Company email | Company phone | Credit card | Email for price alerts`),
)('classifies a field labeled “%s” as personal data', (label) => {
  expect(evaluateFields([createTextField(label)])).toEqual({
    reason: 'personal',
    explanation: `The field “${label}” is for personal data.`,
  });
  expect(evaluateFields([createFieldRecord('text', 'f1', { placeholder: label })]).reason).toBe('personal');
});

test.each(
  splitLabels(`Search | Search by product name | Search by name | Nome do produto | Nombre del producto | Produktname | Nom du produit
  Название товара | Tên sản phẩm | Tìm điện thoại | City | Postcode | Max price | Search phones | Phone model | Hotel | File name
  IP address | Address or city | Search for password help | Name of the species | Plant name | Nome da rua | Tên bài hát`),
)('classifies a field labeled “%s” as eligible', (label) => {
  expect(evaluateFields([createTextField(label)]).reason).toBe('eligible');
});

test.each([
  ['password', [createFieldRecord('email', 'e'), createFieldRecord('password', 'p')], { method: 'post' }],
  ['password', [createTextField('Senha')], {}],
  ['post', [createFieldRecord('file', 'f')], { method: 'post' }],
  ['post', [KIND_SELECT, createFieldRecord('submit', '', { formMethod: 'post' })], {}],
  ['file', [createFieldRecord('email', 'e'), createFieldRecord('file', 'f')], {}],
  ['personal', [createFieldRecord('tel', 't')], {}],
  ['personal', [createFieldRecord('text', 'f', { autocomplete: 'shipping family-name' })], {}],
  ['personal', [createFieldRecord('text', 'user[firstName]')], {}],
  ['personal', [createFieldRecord('text', 'f', { id: 'user_email' })], {}],
  ['personal', [createFieldRecord('text', 'f', { placeholder: 'you@example.com' })], {}],
  ['personal', [createSelectRecord('birth_year', ['1990'])], {}],
  ['action-like', [createFieldRecord('hidden', 'action', { value: 'delete' }), KIND_SELECT], {}],
  ['action-like', [createSelectRecord('action', ['view', 'delete'])], {}],
  ['action-like', [KIND_SELECT, createSubmitButton('Add to cart')], {}],
  ['action-like', [KIND_SELECT], { action: 'https://b.test/logout' }],
  ['off-site', [KIND_SELECT], { action: 'https://b.test/', nofollow: true }],
  ['off-site', [KIND_SELECT], { action: null }],
  ['nofollow', [KIND_SELECT], { nofollow: true }],
  [
    'no-inputs',
    [
      createFieldRecord('hidden', 'a'),
      createFieldRecord('text', ''),
      createFieldRecord('text', 'q', { disabled: true }),
      createSubmitButton('Go'),
    ],
    {},
  ],
  ['eligible', [createTextField('Nome do produto', 'name'), createSubmitButton('Enviar')], {}],
  ['eligible', [createTextField('Name', 'name'), createSubmitButton('Search')], {}],
  ['eligible', [createTextField('Name', 'name'), createFieldRecord('number', 'max_price')], {}],
  [
    'eligible',
    [
      createFieldRecord('checkbox', 'c', { label: 'Phone' }),
      createSelectRecord('sort', ['last_name']),
      createSelectRecord('topic', ['delete']),
    ],
    {},
  ],
  [
    'eligible',
    [createFieldRecord('text', 'where', { autocomplete: 'postal-code' }), createSubmitButton('Find homes to buy')],
    {},
  ],
])('returns the reason %s in case %#', (reason, fields, formOverrides) => {
  expect(evaluateFields(fields, formOverrides).reason).toBe(reason);
});

test('a page-level nofollow applies to the forms of the page', () => {
  expect(evaluateFields([KIND_SELECT], {}, { nofollow: true }).reason).toBe('nofollow');
});

test('evaluates robots.txt against the submission URLs of the form', () => {
  const createBlockingContext = (substring) => ({
    findBlockingRule: (url) => (url.includes(substring) ? `Disallow: *${substring}` : null),
  });
  expect(evaluateFields([KIND_SELECT], {}, createBlockingContext('?kind='))).toEqual({
    reason: 'robots-blocked',
    explanation: 'robots.txt forbids the URLs it makes: “Disallow: *?kind=”.',
  });
  expect(evaluateFields([KIND_SELECT], {}, createBlockingContext('kind=cups')).reason).toBe('eligible');
  expect(
    evaluateFields([KIND_SELECT], { action: 'https://a.test/do?old=1' }, createBlockingContext('old')).reason,
  ).toBe('eligible');
});
