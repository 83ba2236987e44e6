-- One trail of corrections, one id for a person, and one result for a heat.

ALTER TABLE games RENAME COLUMN practice TO hidden;  -- as practice, or as a copy that was replaced
ALTER TABLE games RENAME COLUMN joined TO imported;
ALTER TABLE players RENAME COLUMN joined TO imported;
ALTER TABLE games ADD COLUMN copy_of TEXT;  -- the id that it had before it replaced another copy
ALTER TABLE games ADD COLUMN heat TEXT;
CREATE INDEX games_copy_of ON games (copy_of) WHERE copy_of IS NOT NULL;
CREATE UNIQUE INDEX games_heat ON games (heat) WHERE heat IS NOT NULL;
UPDATE games SET heat = seatings.heat FROM seatings WHERE game_id = games.id;

-- A heat's confirmed result, at the box that runs its tournament.
ALTER TABLE seats ADD COLUMN entry INTEGER;
ALTER TABLE seats ADD COLUMN place INTEGER;

ALTER TABLE players ADD COLUMN venue TEXT;  -- the other venue at which they walked in

ALTER TABLE seasons ADD COLUMN begins TEXT;  -- the day on which the host began it
UPDATE seasons SET begins = date FROM amendments
WHERE kind = 'season' AND NOT taken_back AND json_extract(subject, '$.season') = seasons.number;

-- The club's amendments and the tournaments' corrections become one trail.

ALTER TABLE amendments RENAME TO trail;
ALTER TABLE trail ADD COLUMN tournament INTEGER;
ALTER TABLE trail ADD COLUMN facts TEXT NOT NULL DEFAULT '[]';  -- what it changed in the tournament
ALTER TABLE trail ADD COLUMN patch TEXT;  -- what it touched there, before and after
ALTER TABLE trail ADD COLUMN request_id TEXT;
UPDATE trail
SET edits = replace(edits, '"practice"', '"hidden"'), kind = iif(kind = 'join', 'import', kind);

INSERT INTO trail (kind, by_host, subject, edits)
SELECT 'season-ended', 0, json_object('season', number), '[]' FROM seasons
WHERE number > 1 AND number NOT IN
    (SELECT json_extract(subject, '$.season') FROM trail WHERE kind = 'season' AND NOT taken_back)
ORDER BY number;

INSERT INTO trail (kind, by_host, subject, edits, taken_back, tournament, facts, patch, request_id)
SELECT 'tournament', 1, '{}', '[]', number IN (SELECT takes_back FROM corrections WHERE takes_back),
    tournament, changes, patch, request_id
FROM corrections ORDER BY number;
DROP TABLE corrections;

-- The heats that were won. One with no more players than places is no game, and keeps its own result.
CREATE TEMP TABLE won_heats AS
SELECT id FROM heats WHERE json_extract(heat, '$.result.begun')
    AND json_array_length(heat, '$.seats') > json_extract(heat, '$.advance');

-- Every seat of every heat, in the order of its game's entrants.

CREATE TEMP TABLE sat AS
WITH ordered AS (
    SELECT id, tournament, heat AS document, iif(
        json_array_length(heat, '$.report.entries') = json_array_length(heat, '$.seats')
        AND NOT EXISTS (
            SELECT value FROM json_each(heat, '$.seats')
            EXCEPT SELECT value FROM json_each(heat, '$.report.entries')
        ), '$.report.entries', '$.seats') AS listed
    FROM heats
)
SELECT ordered.id AS heat, tournament, seat.key + 1 AS entrant, seat.value AS entry,
    json_extract(document, '$.walk_in') AS walk_in,
    json_extract(placed.value, '$.place') AS place, json_extract(placed.value, '$.through') AS through
FROM ordered, json_each(document, listed) AS seat
LEFT JOIN json_each(document, '$.result.places') AS placed
ON json_extract(placed.value, '$.entry') = seat.value AND ordered.id IN won_heats;
CREATE INDEX temp.sat_entry ON sat (tournament, entry);
CREATE INDEX temp.sat_heat ON sat (heat, entrant);

-- A walk-in at this box's own tables had one id in the game, and a second in the tournament.
UPDATE players SET merged_into = first.sitter FROM (
    SELECT entries.player_id AS entered, seats.player_id AS sitter, min(entries.number)
    FROM sat JOIN entries ON (entries.tournament, entries.number) = (sat.tournament, sat.entry)
    JOIN games USING (heat) JOIN seats ON game_id = games.id AND seats.entrant = sat.entrant
    WHERE walk_in AND (SELECT folded FROM players WHERE id = entries.player_id)
        = (SELECT folded FROM players WHERE id = seats.player_id AND folded != '')
    GROUP BY entries.player_id
) AS first
WHERE id = entered AND id NOT IN (SELECT player_id FROM seats);
UPDATE entries SET player_id = merged_into FROM players WHERE id = player_id AND merged_into NOT NULL;

UPDATE players SET venue = entries.venue FROM entries WHERE id = player_id AND entries.venue != 'here';

-- Namesakes at one venue shared an id, even if they sat in one heat or the host had told them apart.
CREATE TEMP TABLE namesakes AS
WITH walked AS MATERIALIZED (
    SELECT entries.*, heat FROM entries
    JOIN sat ON (sat.tournament, entry) = (entries.tournament, number) WHERE walk_in
)
SELECT DISTINCT later.tournament, later.number, later.player_id,
    later.player_id || 'x' || later.tournament || 'x' || later.number AS own_id
FROM walked AS later JOIN walked AS other USING (tournament, player_id)
WHERE other.heat = later.heat AND other.number < later.number
    OR later.same_as = later.number AND other.same_as = other.number AND other.number < later.number;
INSERT INTO players (id, name, folded, twin, venue)
SELECT own_id, name, folded, iif(name = '', 1,
    (SELECT max(twin) FROM players AS alike WHERE alike.folded = players.folded)
    + row_number() OVER (PARTITION BY folded ORDER BY tournament, number)), venue
FROM namesakes JOIN players ON id = player_id;
UPDATE entries SET player_id = own_id FROM namesakes
WHERE (entries.tournament, entries.number) = (namesakes.tournament, namesakes.number);

-- Entries that are one person have one id.
UPDATE entries SET player_id = kept.player_id FROM entries AS kept
WHERE (kept.tournament, kept.number) = (entries.tournament, entries.same_as);
ALTER TABLE entries ADD COLUMN settled INTEGER NOT NULL DEFAULT 0;  -- the host has said who it is
UPDATE entries SET settled = same_as NOT NULL;
ALTER TABLE entries DROP COLUMN same_as;

-- A heat that was withdrawn counts for nothing, and nor does a game with the wrong players.
CREATE TEMP TABLE struck AS
SELECT games.id FROM games JOIN heats ON heats.id = games.heat
WHERE json_extract(heats.heat, '$.withdrawn') OR heats.id IN won_heats
    AND json_array_length(heats.heat, '$.seats') != starters;
UPDATE seats SET won = NULL WHERE game_id IN struck;
UPDATE games SET awarded = chance > 0, chance = 0 WHERE id IN struck;
UPDATE games SET heat = NULL WHERE id IN struck AND heat IN (SELECT heat FROM sat WHERE place);

-- Heats that were entered by hand, or played at other boxes, get games: a night for each tournament.
CREATE TEMP TABLE unstored AS
SELECT heats.id AS heat, tournament, json_array_length(heats.heat, '$.seats') AS starters,
    json_extract(heats.heat, '$.advance') AS advance,
    json_extract(heats.heat, '$.walk_in') OR json_array_length(heats.heat, '$.report.progress.places')
        AS was_played,
    (SELECT coalesce(max(number), 0) FROM nights) + dense_rank() OVER (ORDER BY tournament) AS night,
    (SELECT coalesce(max(version), 0) FROM log WHERE table_id = 0)
        + row_number() OVER (ORDER BY heats.rowid) AS version
FROM heats
WHERE heats.id IN won_heats AND NOT EXISTS (SELECT 1 FROM games WHERE games.heat = heats.id);
CREATE TEMP TABLE last_played AS
SELECT tournament, date, season, max(games.number) FROM heats JOIN games ON games.heat = heats.id
JOIN nights ON nights.number = night GROUP BY tournament;
INSERT INTO nights (number, table_id, date, closed)
SELECT DISTINCT night, 0, date, 1 FROM unstored LEFT JOIN last_played USING (tournament);
INSERT INTO games (
    id, heat, night, table_id, first_version, starters, stake, qualifiers, unit, share, cause,
    variant, revision, rules, season, hidden
)
SELECT heat, heat, night, 0, version, starters, 0, advance, 'euro', 0, 'club',
    coalesce(json_extract(plan, '$.variant'), 'basic'),
    coalesce(json_extract(plan, '$.variant_revision'), 1), json_extract(plan, '$.rules'),
    coalesce(season, (SELECT max(number) FROM seasons), 1),
    -- Imported heats do not say which they are, and must not count twice.
    coalesce(was_played, 0) AND EXISTS (SELECT 1 FROM games WHERE imported AND qualifiers)
FROM unstored JOIN tournaments ON tournaments.number = tournament
LEFT JOIN last_played USING (tournament) ORDER BY version;
INSERT INTO log (table_id, version, game_id, moves, source, request, format)
SELECT 0, version, heat, '', 'key:host', '', 2 FROM unstored;
INSERT INTO seats (game_id, entrant, player_id, seat, paid)
SELECT heat, entrant, player_id, iif(absent AND NOT through AND NOT coalesce(walk_in, 0), NULL, entrant), 0
FROM unstored JOIN sat USING (heat, tournament)
JOIN entries ON (entries.tournament, number) = (sat.tournament, entry);

-- From here on, a heat's game holds its result and its players.
CREATE TEMP TABLE placed AS
SELECT game_id, sat.entrant, sat.entry, sat.place, through, won NOT NULL AS had_won, seat,
    entries.player_id AS player, seats.player_id AS sitter
FROM sat JOIN entries ON (entries.tournament, entries.number) = (sat.tournament, sat.entry)
JOIN games USING (heat) JOIN seats ON game_id = games.id AND seats.entrant = sat.entrant
WHERE sat.place;
UPDATE seats SET (player_id, entry, place, won) = (player, placed.entry, placed.place, iif(through, 0, NULL))
FROM placed WHERE (seats.game_id, seats.entrant) = (placed.game_id, placed.entrant);
UPDATE games SET over = 1, awarded = differs, chance = share_through FROM (
    SELECT game_id, max(through != had_won) AS differs, total(through) / count(seat) AS share_through
    FROM placed GROUP BY game_id
) WHERE id = game_id;
UPDATE heats SET heat = json_set(heat, '$.result', NULL) WHERE id IN won_heats;

-- The doubles who had those seats, under the very same name, and who have nothing else.
UPDATE players SET merged_into = player FROM placed
WHERE id = sitter AND folded = (SELECT folded FROM players WHERE id = player)
    AND id NOT IN (SELECT player_id FROM seats UNION SELECT player_id FROM entries);

DROP TABLE won_heats;
DROP TABLE sat;
DROP TABLE namesakes;
DROP TABLE struck;
DROP TABLE unstored;
DROP TABLE last_played;
DROP TABLE placed;
