-- Who may come in is no history. The phones wait here for access/authentication.py to take them out.
INSERT INTO settings SELECT 'phones', json_group_object(id, keys)
FROM (SELECT id, keys FROM devices ORDER BY joined) HAVING count(*);
DROP TABLE devices;

-- Such a row never has a name again.
ALTER TABLE players ADD COLUMN erased INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_erased ON players (id) WHERE erased;
