-- The world database and the site database share this schema.

CREATE TABLE sources (
    name   TEXT PRIMARY KEY,
    credit TEXT NOT NULL,
    date   TEXT NOT NULL  -- ISO 8601, to the year or finer
);

CREATE TABLE entities (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,  -- source:key
    kind   TEXT NOT NULL,
    name   TEXT NOT NULL,
    lat    REAL,
    lon    REAL,
    prior  REAL NOT NULL
);
CREATE INDEX entities_by_kind ON entities (kind, prior);

CREATE VIRTUAL TABLE positions USING rtree (number, south, north, west, east);

CREATE TABLE names (
    number   INTEGER PRIMARY KEY,
    entity   INTEGER NOT NULL REFERENCES entities,
    text     TEXT NOT NULL,
    key      TEXT NOT NULL,  -- language.text.spelling_key
    role     TEXT NOT NULL CHECK (role IN ('main', 'alias', 'partial', 'demonym')),
    language TEXT NOT NULL   -- ISO 639-1 of the name's own language, or empty
);
CREATE INDEX names_by_key ON names (key);
CREATE INDEX names_by_entity ON names (entity);

-- A many-valued attribute has a row for each value, the most important first.
CREATE TABLE facts (
    entity    INTEGER NOT NULL REFERENCES entities,
    attribute TEXT NOT NULL,
    position  INTEGER NOT NULL,
    value     NOT NULL,  -- a number, text or an entity's id, as attributes.toml says
    source    TEXT NOT NULL,
    date      TEXT NOT NULL,
    PRIMARY KEY (entity, attribute, position)
) WITHOUT ROWID;
CREATE INDEX facts_by_value ON facts (attribute, value);

CREATE TABLE events (
    entity INTEGER NOT NULL REFERENCES entities,
    starts TEXT NOT NULL,  -- the site's local time, ISO 8601
    ends   TEXT NOT NULL   -- exclusive
);
CREATE INDEX events_by_end ON events (ends);

CREATE TABLE paragraphs (
    number  INTEGER PRIMARY KEY,  -- in reading order
    entity  INTEGER NOT NULL REFERENCES entities,
    heading TEXT NOT NULL,
    source  TEXT NOT NULL,
    date    TEXT NOT NULL,
    spoken  INTEGER NOT NULL  -- 1 for a transcript
);
CREATE INDEX paragraphs_by_entity ON paragraphs (entity);

CREATE TABLE sentences (
    number    INTEGER PRIMARY KEY,  -- in reading order
    paragraph INTEGER NOT NULL REFERENCES paragraphs,
    text      TEXT NOT NULL,
    stems     TEXT NOT NULL  -- language.sentences.stems
);
CREATE INDEX sentences_by_paragraph ON sentences (paragraph);

-- A row for each sentence, by its number: its own stems, those of the sentence before it, and
-- those of its heading and title.
CREATE VIRTUAL TABLE passages USING fts4 (content="", own, before, label);
CREATE VIRTUAL TABLE passage_stems USING fts4aux (passages);
