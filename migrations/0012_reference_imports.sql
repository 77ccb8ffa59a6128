-- The operator's imports of reference files. An undone one keeps its id. Instants are microseconds since 1970.
CREATE TABLE reference_imports (
    id          INTEGER PRIMARY KEY,
    file        TEXT    NOT NULL,
    format      TEXT    NOT NULL,
    digest      TEXT    NOT NULL,
    first_day   DATE,
    last_day    DATE,
    imported_at BIGINT  NOT NULL,
    undone_at   BIGINT,
    added       INTEGER NOT NULL,
    amended     INTEGER NOT NULL,
    known       INTEGER NOT NULL,
    ignored     INTEGER NOT NULL
);

-- What was said, in turn, of each record that one of those imports states. A blank record means "there is none".
-- Import 0 is what was stored before. With afterwards set, it is what downloads and commands said after that import.
CREATE TABLE reference_versions (
    kind       TEXT    NOT NULL,
    record_key TEXT    NOT NULL,
    import_id  INTEGER NOT NULL,
    afterwards BOOLEAN NOT NULL,
    record     TEXT    NOT NULL,
    PRIMARY KEY (kind, record_key, import_id, afterwards)
);
