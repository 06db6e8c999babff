CREATE TABLE settings (
    rules    TEXT NOT NULL,    -- the rule set written out whole
    seed     TEXT NOT NULL,
    games    INTEGER NOT NULL, -- for each pair
    series   INTEGER NOT NULL,
    move_ms  INTEGER NOT NULL,
    start_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE bots (
    id           INTEGER PRIMARY KEY,
    name         TEXT NOT NULL UNIQUE,
    intake       INTEGER NOT NULL, -- the order of entry is by intake, then by name
    fingerprint  TEXT NOT NULL,
    path         TEXT,             -- NULL for a built-in player
    language     TEXT NOT NULL,
    withdrawn    INTEGER NOT NULL,
    benched      TEXT,             -- why it cannot play
    bench_stands INTEGER NOT NULL, -- 0 if the cause may lie with the machine, and is tried again
    output       TEXT NOT NULL     -- of its build, or of its failed trial
) STRICT;

-- Side a is the bot whose name sorts first.
CREATE TABLE games (
    a        INTEGER NOT NULL,
    b        INTEGER NOT NULL,
    number   INTEGER NOT NULL, -- from 0
    starter  INTEGER NOT NULL, -- 0 for a, 1 for b
    result   INTEGER NOT NULL, -- 0: a won, 1: b won, 2: a draw, 3: both lost
    forfeits INTEGER NOT NULL, -- 1 for a, plus 2 for b
    shots_a  INTEGER NOT NULL,
    shots_b  INTEGER NOT NULL,
    points_a INTEGER NOT NULL,
    points_b INTEGER NOT NULL,
    moves    INTEGER NOT NULL, -- an id in moves
    PRIMARY KEY (a, b, number)
) STRICT, WITHOUT ROWID;

-- Apart from games, so that the standings read few pages.
CREATE TABLE moves (
    id           INTEGER PRIMARY KEY,
    first_fleet  TEXT NOT NULL, -- a line for each craft, as it follows `put`
    second_fleet TEXT NOT NULL,
    shots        BLOB NOT NULL  -- in order; each a cell's index, two bytes, the low one first
) STRICT;

CREATE TABLE forfeits (
    bot        INTEGER NOT NULL,
    rival      INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    reason     TEXT NOT NULL,
    advice     TEXT NOT NULL,
    transcript TEXT NOT NULL,
    log        TEXT NOT NULL,
    PRIMARY KEY (bot, rival, number)
) STRICT;
