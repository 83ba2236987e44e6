-- Games on paper, finishing places, leagues, one night for all tables, debts, and the draw's groups.

ALTER TABLE games ADD COLUMN on_paper INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN played_at INTEGER;  -- its table; NULL for the one that its night names
CREATE INDEX nights_date ON nights (date);

-- A season that has begun keeps its ranking.
ALTER TABLE seasons ADD COLUMN league TEXT NOT NULL DEFAULT '{"ranked_by": "chance"}';
INSERT OR IGNORE INTO seasons (number) SELECT 1 FROM games LIMIT 1;

-- The family, club or town that the draw keeps apart. It is personal, so erasing a name blanks it.
ALTER TABLE entries ADD COLUMN group_name TEXT NOT NULL DEFAULT '';

CREATE TABLE debts (
    number INTEGER PRIMARY KEY,
    night INTEGER NOT NULL,  -- in whose account it arose
    payer TEXT NOT NULL,
    payee TEXT NOT NULL,  -- a player, or a good cause
    unit TEXT NOT NULL,
    amount INTEGER NOT NULL,
    unpaid INTEGER NOT NULL DEFAULT 0,
    carried_to INTEGER  -- NULL until the next night has begun
);

-- The place that a finished game's moves gave a seat. A game on paper has `place` instead.
ALTER TABLE seats ADD COLUMN finish INTEGER;

-- A stored game is not judged again: its hands say how long each seat lasted.
WITH lasted AS MATERIALIZED (
    SELECT game_id, json_extract(outcome, '$.entrants[' || (value - 1) || ']') AS entrant,
        max(2 * hand + (json_extract(outcome, '$.counters[' || (value - 1) || ']') > 0)) AS until
    FROM hands, json_each(outcome, '$.players') WHERE json_valid(outcome) GROUP BY 1, 2
), placed AS (
    SELECT game_id, entrant, rank() OVER (
        PARTITION BY game_id ORDER BY won NOT NULL AND NOT awarded DESC, until DESC
    ) AS place
    FROM seats JOIN games ON id = game_id LEFT JOIN lasted USING (game_id, entrant)
    WHERE over AND seat AND game_id IN (SELECT game_id FROM hands)
)
UPDATE seats SET finish = placed.place FROM placed
WHERE (seats.game_id, seats.entrant) = (placed.game_id, placed.entrant);
