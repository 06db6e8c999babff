BEGIN TRANSACTION;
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
INSERT INTO "bots" VALUES(1,'ana',0,'f843435ffbe796f33e055513a73d70e9','/class/ana','Python',0,NULL,0,'');
INSERT INTO "bots" VALUES(2,'random',0,'built-in 0.1.0',NULL,'built-in',0,NULL,0,'');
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
INSERT INTO "forfeits" VALUES(1,2,0,'out of time','used up its 1 s for the series','each move was in time, but this league also limits them all together.','> gridfront 1
> game classic
> seat first
> board 10 10
> touching yes
> shots 1
> report each
> fleet Carrier 1 5
> fleet Battleship 1 4
> fleet Cruiser 1 3
> fleet Submarine 1 3
> fleet Destroyer 1 2
> craft Carrier EAST 0,0 1,0 2,0 3,0 4,0
> craft Carrier SOUTH 0,0 0,1 0,2 0,3 0,4
> craft Battleship EAST 0,0 1,0 2,0 3,0
> craft Battleship SOUTH 0,0 0,1 0,2 0,3
> craft Cruiser EAST 0,0 1,0 2,0
> craft Cruiser SOUTH 0,0 0,1 0,2
> craft Submarine EAST 0,0 1,0 2,0
> craft Submarine SOUTH 0,0 0,1 0,2
> craft Destroyer EAST 0,0 1,0
> craft Destroyer SOUTH 0,0 0,1
> seed 1644792405
> place
< put random
< endput
> turn 1
< shoot 0 1
> result 0 1 water
> incoming 3 2
> turn 1
< shoot 9 5
> result 9 5 water
> incoming 2 9
> turn 1
','');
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
INSERT INTO "games" VALUES(1,2,0,0,1,1,2,2,0,0,1);
CREATE TABLE moves (
    id           INTEGER PRIMARY KEY,
    first_fleet  TEXT NOT NULL, -- a line for each craft, as it follows `put`
    second_fleet TEXT NOT NULL,
    shots        BLOB NOT NULL  -- in order; each a cell's index, two bytes, the low one first
) STRICT;
INSERT INTO "moves" VALUES(1,'Carrier EAST 4 1
Battleship SOUTH 5 6
Cruiser SOUTH 9 7
Submarine EAST 0 3
Destroyer EAST 2 6
','Carrier EAST 5 9
Battleship SOUTH 2 4
Cruiser SOUTH 5 6
Submarine EAST 3 5
Destroyer SOUTH 6 7
',X'0A0017003B005C00');
CREATE TABLE programs (
    name      TEXT PRIMARY KEY, -- of a bot
    main_file TEXT,             -- NULL if it was not built
    doubt     TEXT,             -- why another file may have been meant
    revision  INTEGER NOT NULL  -- how often its files have changed, each time giving new layouts
) STRICT;
INSERT INTO "programs" VALUES('ana','bot.py','bot.py is the file that runs, but old.py can also play',0);
INSERT INTO "programs" VALUES('random',NULL,NULL,0);
CREATE TABLE settings (
    rules    TEXT NOT NULL,    -- the rule set written out whole
    seed     TEXT NOT NULL,
    games    INTEGER NOT NULL, -- for each pair
    series   INTEGER NOT NULL,
    move_ms  INTEGER NOT NULL,
    start_ms INTEGER NOT NULL
, bot_ms INTEGER) STRICT;
INSERT INTO "settings" VALUES('version = 1
name = "classic"
about = "Five straight ships, one shot a turn."
board = [10, 10]
touching = true
shots = 1
report = "each"

[[craft]]
name = "Carrier"
class = "ship"
symbol = "C"
value = 5
count = 1
shapes.EAST = "#####"
shapes.SOUTH = "#/#/#/#/#"

[[craft]]
name = "Battleship"
class = "ship"
symbol = "B"
value = 4
count = 1
shapes.EAST = "####"
shapes.SOUTH = "#/#/#/#"

[[craft]]
name = "Cruiser"
class = "ship"
symbol = "R"
value = 3
count = 1
shapes.EAST = "###"
shapes.SOUTH = "#/#/#"

[[craft]]
name = "Submarine"
class = "ship"
symbol = "S"
value = 3
count = 1
shapes.EAST = "###"
shapes.SOUTH = "#/#/#"

[[craft]]
name = "Destroyer"
class = "ship"
symbol = "D"
value = 2
count = 1
shapes.EAST = "##"
shapes.SOUTH = "#/#"
','1',1,50,1000,10000,1000);
COMMIT;
PRAGMA application_id = 1198671474;
PRAGMA user_version = 2;
