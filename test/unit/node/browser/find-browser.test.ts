import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createTestDirectory } from '../../../../scripts/temp-directory.ts';
import { CrawlsightError } from '../../../../src/core/model/crawlsight-error.ts';
import { findBrowser, getDefaultBrowserPaths } from '../../../../src/node/browser/find-browser.ts';

const EXECUTABLE_STUB = '#!/bin/sh';

describe.runIf(process.platform === 'linux')('on Linux', () => {
  test('prefers CHROME_PATH, then Chrome, Chromium and Edge', () => {
    const directory = createTestDirectory({
      'a/microsoft-edge': EXECUTABLE_STUB,
      'b/chromium': EXECUTABLE_STUB,
      'c/google-chrome': EXECUTABLE_STUB,
      'my browser': EXECUTABLE_STUB,
    });
    const buildSearchPath = (...names: string[]) => names.map((name) => join(directory, name)).join(':');
    expect(findBrowser({ PATH: buildSearchPath('c'), CHROME_PATH: buildSearchPath('my browser') })).toBe(
      buildSearchPath('my browser'),
    );
    expect(findBrowser({ PATH: buildSearchPath('a', 'b', 'c'), CHROME_PATH: '' })).toBe(
      buildSearchPath('c/google-chrome'),
    );
    expect(findBrowser({ PATH: buildSearchPath('a', 'b') })).toBe(buildSearchPath('b/chromium'));
    expect(findBrowser({ PATH: buildSearchPath('a') })).toBe(buildSearchPath('a/microsoft-edge'));
    expect(findBrowser({ PATH: directory })).toBeNull();
  });

  test.each(['missing', 'notes.txt', 'Chrome.app'])(
    'rejects a CHROME_PATH of %s even if a browser is installed',
    (name) => {
      const directory = createTestDirectory({
        chromium: EXECUTABLE_STUB,
        'notes.txt': 'notes',
        'Chrome.app/Info.plist': '',
      });
      const findConfiguredBrowser = () => findBrowser({ PATH: directory, CHROME_PATH: join(directory, name) });
      expect(findConfiguredBrowser).toThrow(CrawlsightError);
      expect(findConfiguredBrowser).toThrow(join(directory, name));
    },
  );
});

test('ignores empty and relative PATH entries', () => {
  expect(getDefaultBrowserPaths('linux', { PATH: ':.:bin' })).toEqual([]);
});

test('searches the application directories on macOS', () => {
  const candidatePaths = getDefaultBrowserPaths('darwin', { HOME: '/Users/me' });
  expect(candidatePaths[0]).toBe('/Applications/Google Chrome.app/Contents/MacOS/Google Chrome');
  expect(candidatePaths).toContain('/Users/me/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge');
});

test('searches the program directories on Windows', () => {
  const candidatePaths = getDefaultBrowserPaths('win32', {
    'PROGRAMFILES(X86)': 'C:\\Program Files (x86)',
    LOCALAPPDATA: 'D:\\Local',
  });
  expect(candidatePaths).toContain('D:\\Local\\Google\\Chrome\\Application\\chrome.exe');
  expect(candidatePaths).toContain('C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe');
});
