import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isPrivateHost, isPrivateIp } from '../../../../src/core/url/private-address.ts';

const parseHostname = (hostText) => new URL(`http://${hostText}/`).hostname;

test.for([
  'localhost',
  'LOCALHOST.',
  'app.localhost',
  'intranet',
  'printer.local.',
  'wiki.internal',
  'router.home.arpa',
  '127.1',
  '0x7f000001',
  '0',
  '10.1.2.3',
  '172.31.0.1',
  '192.168.0.1',

  '169.254.1.1',
  '100.64.0.1',
  '[::1]',
  '[::]',
  '[fd00::1]',
  '[fe80::1]',
  '[::ffff:10.0.0.1]',
  '[64:ff9b::10.0.0.1]',
])('%s is private', (hostText) => expect(isPrivateHost(parseHostname(hostText))).toBe(true));

test.for([
  'example.com',
  'localhost.example.com',
  'app.notlocalhost',
  'internal.example.com',
  '10.example.com',
  '172.32.0.1',
  '198.18.0.1',
  '203.0.113.1',
  '[2001:db8::1]',
  '[::ffff:203.0.113.1]',
  '[64:ff9b::203.0.113.1]',
])('%s is not private', (hostText) => expect(isPrivateHost(parseHostname(hostText))).toBe(false));

test('accepts an IP address with a zone id and returns false for text that is not an IP address', () => {
  expect(['fe80::1%eth0', '', 'nonsense'].map(isPrivateIp)).toEqual([true, false, false]);
});

test('an IPv4-mapped IPv6 address is classified like its IPv4 address', () => {
  const property = fc.property(fc.ipV4(), (ip) => isPrivateHost(parseHostname(`[::ffff:${ip}]`)) === isPrivateIp(ip));
  return fc.assert(property, { seed: 1, numRuns: 500 });
});
