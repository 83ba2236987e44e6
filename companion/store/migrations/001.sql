-- The only place where a person's name is kept. It is '' if none was given, or if it was erased.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    folded TEXT NOT NULL,
    twin INTEGER NOT NULL,  -- 2 for the second Marco
    last_game INTEGER NOT NULL DEFAULT 0  -- outside tournaments
) WITHOUT ROWID;
CREATE INDEX players_folded ON players (folded);

CREATE TABLE nights (
    number INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    date TEXT,  -- NULL if no clock could be trusted
    closed INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    night INTEGER NOT NULL REFERENCES nights,
    table_id INTEGER NOT NULL,
    first_version INTEGER NOT NULL,
    starters INTEGER NOT NULL,
    stake INTEGER NOT NULL,
    rules TEXT NOT NULL,
    unit TEXT NOT NULL,
    share INTEGER NOT NULL,
    cause TEXT NOT NULL,
    qualifiers INTEGER NOT NULL,
    over INTEGER NOT NULL DEFAULT 0,
    chance REAL NOT NULL DEFAULT 0,  -- each player's, of winning; 0 unless the game was won
    UNIQUE (table_id, first_version)
);
CREATE INDEX games_night ON games (night);

CREATE TABLE seats (
    game_id TEXT NOT NULL REFERENCES games (id),
    entrant INTEGER NOT NULL,  -- in order of arrival, which changing seats leaves alone
    player_id TEXT NOT NULL REFERENCES players,
    seat INTEGER,  -- NULL for a latecomer whose arrival was undone
    paid INTEGER NOT NULL,
    won INTEGER,  -- NULL but for a winner, whose share may be 0
    PRIMARY KEY (game_id, entrant)
) WITHOUT ROWID;
CREATE INDEX seats_player ON seats (player_id);

CREATE TABLE hands (
    game_id TEXT NOT NULL REFERENCES games (id),
    hand INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (game_id, hand)
) WITHOUT ROWID;

CREATE TABLE feats (
    game_id TEXT NOT NULL REFERENCES games (id),
    hand INTEGER NOT NULL,
    entrant INTEGER NOT NULL,
    feat TEXT NOT NULL
);
CREATE INDEX feats_game ON feats (game_id, entrant);

CREATE TABLE log (
    table_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    game_id TEXT NOT NULL REFERENCES games (id),
    moves TEXT NOT NULL,  -- one a line; empty for the start. A latecomer is named by entrant.
    source TEXT NOT NULL,
    request_id TEXT,
    request TEXT NOT NULL,
    PRIMARY KEY (table_id, version)
) WITHOUT ROWID;
CREATE UNIQUE INDEX log_request ON log (table_id, request_id) WHERE request_id IS NOT NULL;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE devices (joined INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, keys TEXT NOT NULL);

-- The tournaments that this box runs.
CREATE TABLE tournaments (number INTEGER PRIMARY KEY, plan TEXT NOT NULL);
CREATE TABLE entries (
    tournament INTEGER NOT NULL REFERENCES tournaments,
    number INTEGER NOT NULL,
    player_id TEXT NOT NULL REFERENCES players,
    first_round INTEGER NOT NULL,
    absent INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE TABLE heats (
    id TEXT PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    heat TEXT NOT NULL
);
CREATE INDEX heats_tournament ON heats (tournament);

-- The heats that this box's tables have been given to play, in the order of their queue.
CREATE TABLE seatings (
    heat TEXT PRIMARY KEY,
    seating TEXT NOT NULL,  -- as it came, without the names
    game_id TEXT UNIQUE,
    closed INTEGER NOT NULL DEFAULT 0,
    result TEXT,
    revision INTEGER NOT NULL DEFAULT 0,  -- of the result
    stored INTEGER NOT NULL DEFAULT 0  -- the revision that the hub is known to have
);
CREATE TABLE seated (
    heat TEXT NOT NULL REFERENCES seatings,
    seat INTEGER NOT NULL,
    player_id TEXT NOT NULL REFERENCES players,
    PRIMARY KEY (heat, seat)
) WITHOUT ROWID;
