CREATE TABLE IF NOT EXISTS tally_sites (
  site        VARCHAR(64) NOT NULL PRIMARY KEY,
  views       BIGINT NOT NULL DEFAULT 0,
  uniques     BIGINT NOT NULL DEFAULT 0,
  figures     TEXT,
  lost        TEXT,
  rules       {long text},
  lost_rules  {long text},
  secret_hash VARCHAR(64) NOT NULL DEFAULT '',
  marker      BIGINT NOT NULL DEFAULT 0,
  edits       BIGINT NOT NULL DEFAULT 0,
  loads       BIGINT NOT NULL DEFAULT 0,
  full_day    VARCHAR(10) NOT NULL DEFAULT '',
  absorb      BOOLEAN NOT NULL DEFAULT FALSE
) {options};

CREATE TABLE IF NOT EXISTS tally_pages (
  site       VARCHAR(64) NOT NULL,
  path       VARCHAR(640) NOT NULL,
  slug       VARCHAR(640),
  title      TEXT,
  views      BIGINT NOT NULL,
  uniques    BIGINT NOT NULL,
  lost_views BIGINT NOT NULL,
  figures    TEXT NOT NULL,
  lost       TEXT NOT NULL,
  PRIMARY KEY (site, path)
) {options};

CREATE TABLE IF NOT EXISTS tally_reactions (
  site  VARCHAR(64) NOT NULL,
  path  VARCHAR(640) NOT NULL,
  kind  VARCHAR(64) NOT NULL,
  total BIGINT NOT NULL,
  PRIMARY KEY (site, path, kind)
) {options};

CREATE TABLE IF NOT EXISTS tally_days (
  site   VARCHAR(64) NOT NULL,
  metric VARCHAR(16) NOT NULL,
  day    DATE NOT NULL,
  total  BIGINT NOT NULL,
  lost   BIGINT NOT NULL,
  PRIMARY KEY (site, metric, day)
) {options};

CREATE TABLE IF NOT EXISTS tally_page_days (
  site   VARCHAR(64) NOT NULL,
  metric VARCHAR(16) NOT NULL,
  day    DATE NOT NULL,
  path   VARCHAR(640) NOT NULL,
  total  BIGINT NOT NULL,
  lost   BIGINT NOT NULL,
  PRIMARY KEY (site, metric, day, path),
  UNIQUE (site, path, metric, day)
) {options};

CREATE TABLE IF NOT EXISTS tally_referrers (
  site  VARCHAR(64) NOT NULL,
  host  VARCHAR(63) NOT NULL,
  day   DATE NOT NULL,
  path  VARCHAR(640) NOT NULL,
  total BIGINT NOT NULL,
  lost  BIGINT NOT NULL,
  PRIMARY KEY (site, day, host, path),
  UNIQUE (site, path, host, day)
) {options};

CREATE TABLE IF NOT EXISTS tally_imports (
  site   VARCHAR(64) NOT NULL,
  name   VARCHAR(64) NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (site, name)
) {options};

CREATE TABLE IF NOT EXISTS tally_shares (
  site    VARCHAR(64) NOT NULL,
  name    VARCHAR(64) NOT NULL,
  path    VARCHAR(640) NOT NULL,
  figures TEXT NOT NULL,
  PRIMARY KEY (site, name, path)
) {options};

CREATE TABLE IF NOT EXISTS tally_corrections (
  site VARCHAR(64) NOT NULL,
  path VARCHAR(640) NOT NULL,
  sync BIGINT NOT NULL,
  PRIMARY KEY (site, path)
) {options};

CREATE TABLE IF NOT EXISTS tally_syncs (
  site      VARCHAR(64) NOT NULL PRIMARY KEY,
  last_sync TEXT NOT NULL
) {options};

CREATE TABLE IF NOT EXISTS tally_schema (
  id      INTEGER NOT NULL PRIMARY KEY,
  version INTEGER NOT NULL
) {options}
