-- Open qualifying, and a tournament's trail of corrections.

ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN venue TEXT;  -- where a walk-in played; NULL for anyone else
-- The entry that stands for this person: its own number if it is known to be nobody else's.
ALTER TABLE entries ADD COLUMN same_as INTEGER;

-- These hold entries' numbers and players' ids, and never a name.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    request_id TEXT UNIQUE,
    takes_back INTEGER,  -- an earlier correction
    changes TEXT NOT NULL,
    patch TEXT NOT NULL  -- what it touched, before and after
);

-- A final used to be known by its shape alone: the last round's only heat, with one going through.
WITH standing AS (
    SELECT id, tournament, heat, json_extract(heat, '$.round') AS round
    FROM heats WHERE NOT json_extract(heat, '$.withdrawn')
), last AS (
    SELECT * FROM standing
    WHERE (tournament, round) IN (SELECT tournament, max(round) FROM standing GROUP BY tournament)
    GROUP BY tournament HAVING count(*) = 1
)
UPDATE heats SET heat = json_set(heat, '$.final', json('true')) WHERE id IN (
    SELECT id FROM last
    WHERE min(json_extract(heat, '$.advance'), json_array_length(heat, '$.seats')) = 1
    AND NOT EXISTS (
        SELECT 1 FROM entries
        WHERE entries.tournament = last.tournament AND first_round > last.round AND NOT absent
    )
);
