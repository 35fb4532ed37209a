/** "CSGT" in ASCII. It identifies a SQLite file as Crawlsight's. */
export const APPLICATION_ID = 0x43534754;
export const SCHEMA_VERSION = 1;

/** docs/database.md describes these tables. */
export const SCHEMA = `
PRAGMA application_id = ${APPLICATION_ID};
PRAGMA user_version = ${SCHEMA_VERSION};
CREATE TABLE run (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL) STRICT;
CREATE TABLE urls (id INTEGER PRIMARY KEY, url TEXT NOT NULL) STRICT;
CREATE TABLE pages (
  sequence INTEGER PRIMARY KEY,
  url_id INTEGER NOT NULL UNIQUE,
  record TEXT NOT NULL,
  packed_links TEXT NOT NULL,
  anchor_ids TEXT,
  status INTEGER AS (record ->> '$.status'),
  title TEXT AS (coalesce(record ->> '$.rendering.html.title', record ->> '$.html.title')),
  response_ms REAL AS (record ->> '$.lastByteMs')
) STRICT;
CREATE TABLE texts (url_id INTEGER PRIMARY KEY, blocks BLOB NOT NULL) STRICT;
CREATE TABLE batches (sequence INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;
CREATE VIEW links AS
  SELECT pages.url_id AS source_id, entry.value AS target_id
  FROM pages, json_each(pages.packed_links) AS entry WHERE entry.key % 2 = 0;
`;
