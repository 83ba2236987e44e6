-- The club: who is who, amendments, seasons and joined histories. No row is rewritten.

ALTER TABLE players ADD COLUMN note TEXT NOT NULL DEFAULT '';  -- tells namesakes apart
-- Entered where nobody could be asked, and not yet looked at by the host.
ALTER TABLE players ADD COLUMN unchecked INTEGER NOT NULL DEFAULT 0;
-- The row is then only another name of that person, kept so that a change can be taken back.
ALTER TABLE players ADD COLUMN merged_into TEXT;
ALTER TABLE players ADD COLUMN joined INTEGER;  -- the amendment that brought it from another box

ALTER TABLE games ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN void INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN practice INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN awarded INTEGER NOT NULL DEFAULT 0;  -- the host chose its winners
ALTER TABLE games ADD COLUMN joined INTEGER;  -- as in players. Such a game's table_id is 0.

-- The first season has no row until the host changes something about it.
CREATE TABLE seasons (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL DEFAULT '',
    ends TEXT,  -- its last day, if one is known
    club_holder TEXT,  -- the players who hold the shares that were given away
    charity_holder TEXT
);

-- The trail of changes to the past. It holds people's ids, and never their names.
CREATE TABLE amendments (
    number INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    date TEXT,
    by_host INTEGER NOT NULL,
    subject TEXT NOT NULL,
    edits TEXT NOT NULL,
    taken_back INTEGER NOT NULL DEFAULT 0
);
