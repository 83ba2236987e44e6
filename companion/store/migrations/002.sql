-- New columns have defaults, so that no row is rewritten however long the history is.

-- A game is always judged by the revision of the rules that it began with.
ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'basic';
ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;

-- What a seat takes from the pool without winning: by an agreement, or for sharing a fee.
ALTER TABLE seats ADD COLUMN portion INTEGER NOT NULL DEFAULT 0;

-- The format that wrote the row. Format 1's digest of a request cannot be worked out again.
ALTER TABLE log ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- One row for each other table, kept up by store/copies/checksums.py.
CREATE TABLE checksums (
    name TEXT PRIMARY KEY,
    row_count INTEGER NOT NULL,
    total INTEGER NOT NULL,  -- of every row's CRC-32
    last_commit INTEGER NOT NULL,  -- the number of the last commit that changed the table
    negated INTEGER NOT NULL  -- minus last_commit, so that damage to either shows
) WITHOUT ROWID;
