-- Format 2.
DELETE FROM protocols WHERE key NOT IN (SELECT protocol_key FROM studies);
