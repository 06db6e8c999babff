-- A league of version 1, frozen.
PRAGMA application_id = 1198671474;
PRAGMA user_version = 1;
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
INSERT INTO "bots" VALUES(1,'ana',0,'4878f7392b22c0ec106b924fe44cc2a8','/class/ana.py','Python',0,NULL,0,'');
INSERT INTO "bots" VALUES(2,'random',0,'built-in 0.1.0',NULL,'built-in',0,NULL,0,'');
INSERT INTO "bots" VALUES(3,'hunter',0,'built-in 0.1.0',NULL,'built-in',0,NULL,0,'');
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
INSERT INTO "forfeits" VALUES(1,3,0,'unreadable','answered `place` with `ana was here`; expected `put` lines and then `endput`','a debug print or a prompt on standard output, which is for moves only. Write the rest to standard error, with `print(..., file=sys.stderr)`.','> gridfront 1
> game skirmish3d
> seat first
> board 5 5 5
> touching no
> shots 1
> report each
> fleet Fighter 1 10
> fleet Cruiser 1 5
> fleet Destroyer 1 3
> craft Fighter NORTH 1,2 2,1 2,2 2,3 2,4 3,2
> craft Fighter EAST 0,2 1,2 2,1 2,2 2,3 3,2
> craft Fighter SOUTH 1,2 2,0 2,1 2,2 2,3 3,2
> craft Fighter WEST 1,2 2,1 2,2 2,3 3,2 4,2
> craft Cruiser NORTH 2,1 2,2 2,3
> craft Cruiser EAST 1,2 2,2 3,2
> craft Cruiser SOUTH 2,1 2,2 2,3
> craft Cruiser WEST 1,2 2,2 3,2
> craft Destroyer NORTH 2,1 2,2
> craft Destroyer EAST 1,2 2,2
> craft Destroyer SOUTH 2,1 2,2
> craft Destroyer WEST 1,2 2,2
> seed 1571164782
> place
< ana was here
','');
INSERT INTO "forfeits" VALUES(1,2,0,'unreadable','answered `place` with `ana was here`; expected `put` lines and then `endput`','a debug print or a prompt on standard output, which is for moves only. Write the rest to standard error, with `print(..., file=sys.stderr)`.','> gridfront 1
> game skirmish3d
> seat second
> board 5 5 5
> touching no
> shots 1
> report each
> fleet Fighter 1 10
> fleet Cruiser 1 5
> fleet Destroyer 1 3
> craft Fighter NORTH 1,2 2,1 2,2 2,3 2,4 3,2
> craft Fighter EAST 0,2 1,2 2,1 2,2 2,3 3,2
> craft Fighter SOUTH 1,2 2,0 2,1 2,2 2,3 3,2
> craft Fighter WEST 1,2 2,1 2,2 2,3 3,2 4,2
> craft Cruiser NORTH 2,1 2,2 2,3
> craft Cruiser EAST 1,2 2,2 3,2
> craft Cruiser SOUTH 2,1 2,2 2,3
> craft Cruiser WEST 1,2 2,2 3,2
> craft Destroyer NORTH 2,1 2,2
> craft Destroyer EAST 1,2 2,2
> craft Destroyer SOUTH 2,1 2,2
> craft Destroyer WEST 1,2 2,2
> seed 1483766009
> place
< ana was here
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
INSERT INTO "games" VALUES(1,2,0,1,1,1,0,0,0,0,3);
INSERT INTO "games" VALUES(1,3,0,0,1,1,0,0,0,0,1);
INSERT INTO "games" VALUES(3,2,0,0,0,0,34,33,18,0,2);
CREATE TABLE moves (
    id           INTEGER PRIMARY KEY,
    first_fleet  TEXT NOT NULL, -- a line for each craft, as it follows `put`
    second_fleet TEXT NOT NULL,
    shots        BLOB NOT NULL  -- in order; each a cell's index, two bytes, the low one first
) STRICT;
INSERT INTO "moves" VALUES(1,'','',X'');
INSERT INTO "moves" VALUES(2,'Fighter SOUTH 1 1 4
Cruiser EAST -1 0 1
Destroyer NORTH -2 0 4
','Fighter WEST -1 1 4
Cruiser EAST -1 -2 4
Destroyer NORTH -2 -1 0
',X'57001A0047005C00190040004F001D0011004F0073000E0074002100790038006F00690075007C00760077004D00790015001F0001000A003100050029004E00450052002F0006006D0062003F006600030007003B005F000B003B000F000300670048001F00450005006000070046000A006D0000000F0043004C0065004300660070006400');
INSERT INTO "moves" VALUES(3,'Fighter WEST 0 -1 2
Cruiser EAST -1 1 0
Destroyer NORTH -2 -1 0
','',X'');
CREATE TABLE settings (
    rules    TEXT NOT NULL,    -- the rule set written out whole
    seed     TEXT NOT NULL,
    games    INTEGER NOT NULL, -- for each pair
    series   INTEGER NOT NULL,
    move_ms  INTEGER NOT NULL,
    start_ms INTEGER NOT NULL
) STRICT;
INSERT INTO "settings" VALUES('version = 1
name = "skirmish3d"
about = "A fighter and two ships in a small cube: a first game in 3D."
board = [5, 5, 5]
touching = false
shots = 1
report = "each"

[[craft]]
name = "Fighter"
class = "aircraft"
symbol = "⇄"
value = 10
count = 1
shapes.NORTH = "..../..#./.###/..#./..#."
shapes.EAST = "..../..#./####/..#."
shapes.SOUTH = "..#./..#./.###/..#."
shapes.WEST = "...../..#../.####/..#.."

[[craft]]
name = "Cruiser"
class = "ship"
symbol = "Ø"
value = 5
count = 1
shapes.NORTH = ".../..#/..#/..#"
shapes.EAST = "..../..../.###"
shapes.SOUTH = ".../..#/..#/..#"
shapes.WEST = "..../..../.###"

[[craft]]
name = "Destroyer"
class = "ship"
symbol = "Ω"
value = 3
count = 1
shapes.NORTH = ".../..#/..#"
shapes.EAST = ".../.../.##"
shapes.SOUTH = ".../..#/..#"
shapes.WEST = ".../.../.##"
','5',1,50,1000,10000);
COMMIT;
