import { globSync, readFileSync } from 'node:fs';

/** Maps each Debian documentation package to the directory that contains its HTML pages. */
export const TUNING_MANUALS = {
  'postgresql-doc-15': '/usr/share/doc/postgresql-doc-15/html',
  'python3.11-doc': '/usr/share/doc/python3.11/html',
};
export const HOLDOUT_MANUALS = {
  'sqlite3-doc': '/usr/share/doc/sqlite3',
  'apache2-doc': '/usr/share/doc/apache2-doc/manual',
};

export interface ManualPage {
  url: string;
  bytes: Buffer;
}

export const readManualPages = (directory: string): ManualPage[] =>
  globSync('**/*.html', { cwd: directory }).map((path) => ({
    url: `https://manual.test/${path}`,
    bytes: readFileSync(`${directory}/${path}`),
  }));
