DROP VIEW task_runs;
DROP VIEW label_checks;

ALTER TABLE stored_task_runs RENAME edition TO scoring_number;

ALTER TABLE stored_label_checks RENAME edition TO scoring_number;
ALTER TABLE stored_label_checks RENAME places TO row_order_hash;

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
