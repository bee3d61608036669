-- A row for each pronunciation of each name, the likeliest names first.
CREATE TABLE sounds (
    name     INTEGER NOT NULL REFERENCES names,
    phones   TEXT NOT NULL,  -- in the letters of language.phonemes.PHONES
    blurred  TEXT NOT NULL,  -- language.phonemes.blurred
    skeleton TEXT NOT NULL   -- language.phonemes.skeleton
);
CREATE INDEX sounds_by_skeleton ON sounds (skeleton);
CREATE INDEX sounds_by_name ON sounds (name);
