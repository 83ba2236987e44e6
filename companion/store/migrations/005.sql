-- One lobby for the box and the phones, which does not offer the basic rules.

UPDATE settings SET value = json_set(value, '$.variant', 'campli')
WHERE name GLOB 'table/*' AND json_extract(value, '$.variant') = 'basic';

-- Those who had tapped a seat button for the next game become its guests.
WITH tapped AS (
    SELECT CAST(substr(name, 7) AS INTEGER) AS table_id, value AS preferences FROM settings
    WHERE name GLOB 'table/*' AND json_type(value, '$.buttons.lobby') = 'array'
), last AS (
    SELECT *, max(first_version) FROM games GROUP BY table_id
), sitters AS (
    SELECT game_id, player_id, row_number() OVER (PARTITION BY game_id ORDER BY seat) - 1 AS turn
    FROM seats JOIN last ON last.id = game_id JOIN nights ON nights.number = night
    WHERE entrant <= starters AND NOT closed
)
INSERT INTO settings SELECT 'lobby/' || tapped.table_id, json_object(
    'guests', json((
        SELECT json_group_array(json_object('id', 'place-' || place.value, 'place', place.value, 'player', (
            SELECT player_id FROM sitters, json_each(preferences, '$.buttons.places') AS home
            WHERE game_id = last.id AND home.key = turn AND home.value = place.value
        )))
        FROM json_each(preferences, '$.buttons.lobby') AS place
    )),
    'removed', json('[]'),
    'stake', coalesce(stake, 0),
    'unit', coalesce(unit, 'euro'),
    'share', coalesce(share, 0),
    'cause', coalesce(cause, 'club'),
    'rules', json(iif(variant = json_extract(preferences, '$.variant'), rules, '{}')),
    'revision', 0,
    'version', (SELECT coalesce(max(version), 0) FROM log WHERE log.table_id = tapped.table_id)
)
FROM tapped LEFT JOIN last USING (table_id)
-- Only a game that began by tapping says whose button was whose.
WHERE json_array_length(preferences, '$.buttons.places') OR last.id NOT IN (SELECT game_id FROM sitters)
    OR last.id IS NULL;

UPDATE settings
SET value = json_set(json_remove(value, '$.buttons'), '$.places', json_extract(value, '$.buttons.places'))
WHERE name GLOB 'table/*' AND json_type(value, '$.buttons') = 'object';
