-- What version 2 adds to schema.sql.

-- A bot's own time for a series; NULL for no limit.
ALTER TABLE settings ADD COLUMN bot_ms INTEGER;

CREATE TABLE programs (
    name      TEXT PRIMARY KEY, -- of a bot
    main_file TEXT,             -- NULL if it was not built
    doubt     TEXT,             -- why another file may have been meant
    revision  INTEGER NOT NULL  -- how often its files have changed, each time giving new layouts
) STRICT;

PRAGMA user_version = 2;
