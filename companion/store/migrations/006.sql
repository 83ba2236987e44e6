-- One trail, one id for a person, and one result for a heat.

ALTER TABLE games RENAME COLUMN practice TO hidden;  -- as practice, or as a replaced copy
UPDATE amendments SET edits = replace(edits, '"practice"', '"hidden"');
