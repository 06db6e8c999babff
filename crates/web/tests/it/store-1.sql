-- A store as version 1 wrote it, with one sound game and one damaged. Never change it.
PRAGMA application_id = 1195800435;
PRAGMA user_version = 1;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    version INTEGER NOT NULL,
    is_over INTEGER NOT NULL,
    expires INTEGER NOT NULL,
    desk TEXT NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX open_games ON games (is_over) WHERE is_over = 0;
INSERT INTO games VALUES (42, 2, 0, 99999999999,
'{"secret":"00000000000000000000000000000007","places":[{"name":"Ada","occupant":{"person":"000000000000000000000000000000aa"},"seq":1,"last":"{\"seq\":0,\"moves\":[\"shoot 0 0\"],\"action\":null,\"count\":null}"},{"name":"hunter","occupant":"computer","seq":0,"last":""}],"rematch":null}',
'gridfront record 1
game battleship
seed 5
first Ada
second hunter

| version = 1
| name = "pond"
| board = [5, 5]
| [[craft]]
| name = "Boat"
| shape = "##"
| facing = "EAST"

first put Boat EAST 3 4
first endput
second put Boat EAST 0 0
second endput
first shoot 0 0 # hit
second shoot 2 2
');
INSERT INTO games SELECT 43, version, is_over, expires, desk, 'gridfront rec' FROM games;
