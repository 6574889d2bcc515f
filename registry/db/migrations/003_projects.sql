DROP VIEW task_runs;
DROP VIEW label_checks;

ALTER TABLE stored_task_runs RENAME edition TO scoring_number;
ALTER TABLE stored_task_runs ADD fingerprint VARCHAR DEFAULT '';  -- of the predictions that it saw

ALTER TABLE stored_label_checks RENAME edition TO scoring_number;
ALTER TABLE stored_label_checks RENAME places TO row_order_hash;
ALTER TABLE stored_label_checks ALTER "overlaps" TYPE STRUCT(
    "group" VARCHAR, label VARCHAR, other_label VARCHAR, confused INTEGER, confused_share DOUBLE,
    f1_unmerged DOUBLE, f1_merged DOUBLE, f1_any_merge DOUBLE, swapped INTEGER
)[];
-- The check's whole list, with whole texts. Format 2 kept excerpts of the first 100 suspects.
ALTER TABLE stored_label_checks ALTER top_suspects TYPE STRUCT(
    "row" INTEGER, id VARCHAR, file VARCHAR, "group" VARCHAR, label VARCHAR[], suggested VARCHAR[],
    score DOUBLE, bits DOUBLE, text VARCHAR, line INTEGER, suspect BOOLEAN, reason VARCHAR,
    votes VARCHAR
)[];
ALTER TABLE stored_label_checks ALTER examples TYPE STRUCT(
    pair INTEGER, "row" INTEGER, id VARCHAR, file VARCHAR, "group" VARCHAR, label VARCHAR[],
    suggested VARCHAR[], score DOUBLE, bits DOUBLE, text VARCHAR, line INTEGER
)[];
ALTER TABLE stored_label_checks ADD mistyped INTEGER;
ALTER TABLE stored_label_checks ADD ties INTEGER;
ALTER TABLE stored_label_checks ADD agreement DOUBLE;   -- Krippendorff's alpha
ALTER TABLE stored_label_checks ADD dissenter VARCHAR;  -- these three are private too
ALTER TABLE stored_label_checks ADD dissenter_disagrees DOUBLE;
ALTER TABLE stored_label_checks ADD others_disagree DOUBLE;

-- Curves that every group has, of each model's latest version and scoring. The rank's point
-- is stored first, and is shown only until the random curve is there.
CREATE VIEW task_runs AS
WITH whole AS (
    SELECT study_id, model, version, scoring_number, embedding, sample, selection
    FROM stored_task_runs GROUP BY ALL HAVING count(*) = max(group_count)
), latest AS (
    FROM whole WHERE selection IN ('random', 'rank')
    QUALIFY row_number() OVER (
        PARTITION BY study_id, model
        ORDER BY version DESC, scoring_number DESC, embedding, sample DESC, selection = 'rank'
    ) = 1
)
FROM stored_task_runs
SEMI JOIN whole USING (study_id, model, version, scoring_number, embedding, sample, selection)
SEMI JOIN latest USING (study_id, model, version, scoring_number, embedding, sample)
WHERE selection != 'rank' OR (study_id, model) IN (
    SELECT study_id, model FROM latest WHERE selection = 'rank'
);

CREATE VIEW label_checks AS
FROM stored_label_checks
SEMI JOIN (
    SELECT study_id, max(scoring_number) AS scoring_number FROM stored_label_checks
    GROUP BY study_id
) USING (study_id, scoring_number);

-- How a corpus's labels came about, and the F1 of the classifier that they give. There are rows
-- only for a corpus with a pool, a test part or chosen labels. bench/task/labelling/today.py
-- explains the columns from `labels` on.
CREATE TABLE stored_todays (
    study_id INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    scoring_number INTEGER NOT NULL,  -- rises when the study is given another pool
    embedding VARCHAR NOT NULL,
    inputs_hash VARCHAR NOT NULL,     -- of the pool, and of which labels are known to be random
    has_pool BOOLEAN NOT NULL,
    group_name VARCHAR NOT NULL,
    labels INTEGER NOT NULL,
    chosen BOOLEAN NOT NULL,
    random_labels INTEGER NOT NULL,
    pool_size INTEGER NOT NULL,
    foreign_pool BOOLEAN NOT NULL,
    basis VARCHAR,
    f1 DOUBLE,
    error DOUBLE,
    class_f1 MAP(VARCHAR, DOUBLE) NOT NULL,
    left_out INTEGER NOT NULL,
    micro_f1 DOUBLE,
    guessing DOUBLE,
    cross_validated DOUBLE,
    rarity DOUBLE,
    imbalance DOUBLE,
    words_alone BOOLEAN NOT NULL
);

CREATE VIEW todays AS
FROM stored_todays
QUALIFY scoring_number = max(scoring_number) OVER (PARTITION BY study_id, model);

-- A user's own learner: one row for each training, which is a run of one point and one fold.
CREATE TABLE stored_learner_runs (
    study_id INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    version INTEGER NOT NULL,
    scoring_number INTEGER NOT NULL,  -- rises when the fingerprint changes
    fingerprint VARCHAR NOT NULL,     -- of the learner's code and settings
    group_name VARCHAR NOT NULL,
    labels INTEGER NOT NULL,          -- 0 for the fold's whole pool
    fold INTEGER NOT NULL,
    group_count INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    multi_label BOOLEAN NOT NULL,
    classes VARCHAR[] NOT NULL,
    left_out VARCHAR[] NOT NULL,
    class_sizes INTEGER[] NOT NULL,
    sizes INTEGER[] NOT NULL,
    true_positives INTEGER[] NOT NULL,
    false_positives INTEGER[] NOT NULL,
    false_negatives INTEGER[] NOT NULL,
    confusions INTEGER[] NOT NULL,
    squared_error DOUBLE[] NOT NULL,
    provenance_id VARCHAR NOT NULL,
    held_out_scores BLOB NOT NULL     -- for the label check; empty if imported or shipped
);

-- Each learner's latest scoring, if it had the folds that the study's other models have now.
CREATE VIEW learner_runs AS
FROM stored_learner_runs
SEMI JOIN (
    SELECT study_id, max(version) AS version FROM stored_task_runs GROUP BY study_id
) USING (study_id, version)
QUALIFY rank() OVER (PARTITION BY study_id, model ORDER BY scoring_number DESC, fingerprint) = 1;

-- A column of given predictions against the labels: a run of one point, whose size is the number of
-- documents that were judged.
CREATE TABLE stored_prediction_runs AS
SELECT * EXCLUDE (labels, fold, held_out_scores) FROM stored_learner_runs;
ALTER TABLE stored_prediction_runs ADD unusable INTEGER;  -- answers that are empty or no class

CREATE VIEW prediction_runs AS
FROM stored_prediction_runs
SEMI JOIN (
    SELECT study_id, max(version) AS version FROM stored_task_runs GROUP BY study_id
) USING (study_id, version)
QUALIFY rank() OVER (PARTITION BY study_id, model ORDER BY scoring_number DESC, fingerprint) = 1;
