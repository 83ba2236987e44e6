-- The family, club or town that the draw keeps apart. It is personal, so erasing a name blanks it.
ALTER TABLE entries ADD COLUMN group_name TEXT NOT NULL DEFAULT '';
