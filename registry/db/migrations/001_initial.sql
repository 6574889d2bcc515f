-- Times are UTC. Ids are never reused, so a late writer cannot mistake a new study for its own.
CREATE SEQUENCE corpus_ids;
CREATE SEQUENCE study_ids;
CREATE SEQUENCE problem_ids;

CREATE TABLE corpora (
    id INTEGER NOT NULL DEFAULT nextval('corpus_ids'),
    name VARCHAR NOT NULL,
    origin VARCHAR NOT NULL CHECK (origin IN ('own', 'imported', 'reference')),
    content_hash VARCHAR NOT NULL,
    documents INTEGER NOT NULL,
    classes INTEGER NOT NULL,
    multi_label BOOLEAN NOT NULL,
    group_column VARCHAR,
    language VARCHAR,
    domain VARCHAR,
    details JSON NOT NULL,  -- title, makers, bibtex, terms, source, stands_in_for, publish_words
    reading JSON NOT NULL,  -- what was read, and from which columns
    added_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

CREATE TABLE protocols (
    key VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    settings JSON NOT NULL
);

-- One corpus under one protocol.
CREATE TABLE studies (
    id INTEGER NOT NULL DEFAULT nextval('study_ids'),
    corpus_id INTEGER NOT NULL,
    protocol_key VARCHAR NOT NULL,
    audit JSON NOT NULL,  -- the findings, whose examples are the only excerpts of documents
    label_leak BOOLEAN NOT NULL,
    complete BOOLEAN NOT NULL DEFAULT false
);

-- What a study shows: all that a complete one has finished, or what an incomplete one aims for.
CREATE TABLE study_methods (
    study_id INTEGER NOT NULL,
    method VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    splits INTEGER NOT NULL,  -- random splits, or random starts on the corpus's own split
    command VARCHAR
);

CREATE TABLE problems (
    id INTEGER NOT NULL DEFAULT nextval('problem_ids'),
    study_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    group_name VARCHAR,
    label VARCHAR NOT NULL,
    documents INTEGER NOT NULL,
    features INTEGER NOT NULL,
    positives INTEGER NOT NULL,
    negatives INTEGER NOT NULL,
    skip_reason VARCHAR,
    provisional BOOLEAN NOT NULL,
    approximate BOOLEAN NOT NULL,
    top_words VARCHAR[] NOT NULL
);

-- One row for each time that a study was worked on.
CREATE TABLE provenance (
    study_id INTEGER NOT NULL,
    id VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL,
    command VARCHAR,
    software JSON NOT NULL
);

CREATE TABLE stored_runs (
    study_id INTEGER NOT NULL,
    problem_id INTEGER NOT NULL,
    method VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    split INTEGER NOT NULL,
    start INTEGER NOT NULL,
    repetition INTEGER NOT NULL,  -- the split, or the start on the corpus's own split
    pool INTEGER NOT NULL,
    held_out INTEGER NOT NULL,
    chance DOUBLE NOT NULL,
    chance_sd DOUBLE NOT NULL,
    ceiling DOUBLE NOT NULL,
    support_vectors INTEGER,
    outlier_count INTEGER,
    fisher_ratio DOUBLE,
    confused_with MAP(VARCHAR, INTEGER) NOT NULL,
    accepted_words VARCHAR[] NOT NULL,
    provenance_id VARCHAR NOT NULL
);

CREATE TABLE stored_curves (
    study_id INTEGER NOT NULL,
    problem_id INTEGER NOT NULL,
    method VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    split INTEGER NOT NULL,
    start INTEGER NOT NULL,
    repetition INTEGER NOT NULL,
    curve VARCHAR NOT NULL,
    sizes INTEGER[] NOT NULL,
    max_f1 DOUBLE[] NOT NULL,
    true_positives INTEGER[] NOT NULL,
    false_positives INTEGER[] NOT NULL,
    false_negatives INTEGER[] NOT NULL
);

CREATE TABLE jobs (
    id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    protocol VARCHAR NOT NULL,
    state VARCHAR NOT NULL DEFAULT 'queued'
        CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    request JSON NOT NULL,
    error VARCHAR,
    attempts INTEGER NOT NULL DEFAULT 0,     -- starts in a row that stored nothing new
    runs_at_start BIGINT NOT NULL DEFAULT 0,
    submitted_at TIMESTAMP NOT NULL DEFAULT make_timestamp(epoch_us(now()))
);

-- These two leave out other versions of a method, and additions that are not yet finished.
CREATE VIEW runs AS
SELECT r.* FROM stored_runs r SEMI JOIN study_methods m
    ON r.study_id = m.study_id AND r.method = m.method AND r.version = m.version
    AND r.repetition < m.splits;

CREATE VIEW curves AS
SELECT c.* FROM stored_curves c SEMI JOIN study_methods m
    ON c.study_id = m.study_id AND c.method = m.method AND c.version = m.version
    AND c.repetition < m.splits;

-- Within a protocol each name appears once. A shipped study gives way to the user's complete study
-- of the same content, and gives up its name to a corpus of the user's.
CREATE VIEW visible_studies AS
WITH mine AS (
    SELECT c.name, c.content_hash, s.protocol_key, s.complete
    FROM corpora c JOIN studies s ON s.corpus_id = c.id
    WHERE c.origin <> 'reference'
), shown AS (
    SELECT study_id, list(method ORDER BY method) AS methods, max(splits) AS splits,
        array_to_string(list_sort(list_distinct(list(command))), chr(10)) AS command
    FROM study_methods GROUP BY study_id
)
SELECT
    s.id AS study_id,
    c.id AS corpus_id,
    CASE WHEN c.origin = 'reference' AND EXISTS (
        FROM mine WHERE mine.name = c.name
            AND (mine.content_hash <> c.content_hash OR mine.protocol_key = s.protocol_key)
    ) THEN c.name || ' (reference)' ELSE c.name END AS corpus,
    p.name AS protocol,
    s.protocol_key, p.settings, s.complete, s.label_leak,
    shown.methods, shown.splits, nullif(shown.command, '') AS command,
    c.origin, c.content_hash, c.documents, c.classes, c.multi_label, c.group_column,
    c.language, c.domain, c.details, c.reading, s.audit, c.added_at
FROM studies s
JOIN corpora c ON c.id = s.corpus_id
JOIN protocols p ON p.key = s.protocol_key
JOIN shown ON shown.study_id = s.id
WHERE c.origin <> 'reference' OR NOT EXISTS (
    FROM mine WHERE mine.content_hash = c.content_hash
        AND mine.protocol_key = s.protocol_key AND mine.complete
);

CREATE VIEW points AS
SELECT v.corpus, v.protocol, p.name AS problem, c.method, c.curve, c.split, c.start,
    unnest(c.sizes) AS size,
    unnest(c.max_f1) AS max_f1,
    unnest(c.true_positives) AS true_positives,
    unnest(c.false_positives) AS false_positives,
    unnest(c.false_negatives) AS false_negatives
FROM curves c
JOIN problems p ON p.id = c.problem_id
JOIN visible_studies v ON v.study_id = c.study_id;
