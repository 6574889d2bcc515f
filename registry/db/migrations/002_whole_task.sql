-- A corpus that is being scored to take another's place. It stays out of sight until it is complete.
ALTER TABLE corpora ADD COLUMN replaces INTEGER;

-- What a job that is done has left out of its results, and why.
ALTER TABLE jobs ADD COLUMN notices VARCHAR[] DEFAULT [];

-- The one corpus that the user agreed to give up for this job.
ALTER TABLE jobs ADD COLUMN replaces INTEGER;
UPDATE jobs SET replaces = c.id FROM corpora c
WHERE (jobs.request ->> 'replace') = 'true' AND c.name = jobs.name AND c.origin <> 'reference'
    AND c.added_at <= jobs.submitted_at;

-- Within a protocol each name appears once. A shipped study gives way to the user's complete study
-- of the same content, and gives up its name to a corpus of the user's.
CREATE OR REPLACE VIEW visible_studies AS
WITH mine AS (
    SELECT c.name, c.content_hash, s.protocol_key, s.complete
    FROM corpora c JOIN studies s ON s.corpus_id = c.id
    WHERE c.origin <> 'reference' AND c.replaces IS NULL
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
JOIN corpora c ON c.id = s.corpus_id AND c.replaces IS NULL
JOIN protocols p ON p.key = s.protocol_key
JOIN shown ON shown.study_id = s.id
WHERE c.origin <> 'reference' OR NOT EXISTS (
    FROM mine WHERE mine.content_hash = c.content_hash
        AND mine.protocol_key = s.protocol_key AND mine.complete
);

-- The whole task: one row for each learning curve of one classifier over all classes.
CREATE TABLE stored_task_runs (
    study_id INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    edition INTEGER NOT NULL,      -- rises when the study is given other embeddings
    embedding VARCHAR NOT NULL,    -- the embedding model's name and revision, or ''
    sample INTEGER NOT NULL,       -- documents that were embedded, or 0
    selection VARCHAR NOT NULL,
    group_name VARCHAR NOT NULL,   -- '' in a corpus without groups
    group_count INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    multi_label BOOLEAN NOT NULL,
    classes VARCHAR[] NOT NULL,
    left_out VARCHAR[] NOT NULL,
    class_sizes INTEGER[] NOT NULL,
    sizes INTEGER[] NOT NULL,
    true_positives INTEGER[] NOT NULL,  -- these three by point, then fold, then class
    false_positives INTEGER[] NOT NULL,
    false_negatives INTEGER[] NOT NULL,
    confusions INTEGER[] NOT NULL,      -- triples of class, class it was taken for, documents
    squared_error DOUBLE[] NOT NULL,
    provenance_id VARCHAR NOT NULL
);

-- Curves that every group has, of each model's latest version and embeddings.
CREATE VIEW task_runs AS
WITH whole AS (
    SELECT study_id, model, version, edition, embedding, sample, selection
    FROM stored_task_runs GROUP BY ALL HAVING count(*) = max(group_count)
), latest AS (
    FROM whole WHERE selection = 'random'
    QUALIFY row_number() OVER (
        PARTITION BY study_id, model ORDER BY version DESC, edition DESC, embedding, sample DESC
    ) = 1
)
FROM stored_task_runs
SEMI JOIN whole USING (study_id, model, version, edition, embedding, sample, selection)
SEMI JOIN latest USING (study_id, model, version, edition, embedding, sample);

-- `bednar` now has C = 10. What was scored or queued with C = 1 keeps its key, under another name.
UPDATE protocols SET name = 'bednar+c-1' || name[7:] WHERE split_part(name, '+', 1) = 'bednar';
UPDATE jobs SET protocol = 'bednar+c-1' || protocol[7:] WHERE split_part(protocol, '+', 1) = 'bednar';

-- The label check. Its last four columns tell of single documents, and are empty in results that
-- were imported or shipped.
CREATE TABLE stored_label_checks (
    study_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    edition INTEGER NOT NULL,    -- rises when the study is checked again
    embedding VARCHAR NOT NULL,  -- the embedding model's name and revision, or ''
    sample INTEGER NOT NULL,     -- documents that were embedded, or 0
    checked INTEGER NOT NULL,
    unchecked INTEGER NOT NULL,
    suspects INTEGER NOT NULL,
    estimated_wrong INTEGER NOT NULL,
    disputed INTEGER NOT NULL,
    bits DOUBLE NOT NULL,
    label_bits DOUBLE NOT NULL,
    "overlaps" STRUCT(
        "group" VARCHAR, label VARCHAR, other_label VARCHAR, confused INTEGER,
        confused_share DOUBLE, f1_unmerged DOUBLE, f1_merged DOUBLE, f1_any_merge DOUBLE
    )[] NOT NULL,
    top_suspects STRUCT(
        "row" INTEGER, id VARCHAR, file VARCHAR, "group" VARCHAR, label VARCHAR[],
        suggested VARCHAR[], score DOUBLE, bits DOUBLE, text VARCHAR
    )[] NOT NULL,
    examples STRUCT(
        pair INTEGER, "row" INTEGER, id VARCHAR, file VARCHAR, "group" VARCHAR, label VARCHAR[],
        suggested VARCHAR[], score DOUBLE, bits DOUBLE, text VARCHAR
    )[] NOT NULL,
    predictions BLOB NOT NULL,   -- by a hash of each text, for `compare`
    places VARCHAR NOT NULL      -- a hash of where the documents stood in the user's files
);

CREATE VIEW label_checks AS
FROM stored_label_checks
SEMI JOIN (
    SELECT study_id, max(edition) AS edition FROM stored_label_checks GROUP BY study_id
) USING (study_id, edition);
