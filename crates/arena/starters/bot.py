"""A Gridfront bot. It shoots at random: make it cleverer in choose() and learn().

The referee writes lines to standard input and reads your moves from standard output.
So print nothing else there; for debugging use print(..., file=sys.stderr).
To see what you wrote there, add --log to "gridfront bot check".
"""

from __future__ import annotations

import itertools
import random
import sys


class Bot:
    """What the bot knows in one game. A cell is (x, y) or (x, y, z); x is the column."""

    def __init__(self, sizes: list[int]) -> None:
        self.unshot = list(itertools.product(*map(range, sizes)))

    def choose(self) -> tuple[int, ...]:
        """Picks the next cell to shoot at, from self.unshot."""
        return random.choice(self.unshot)

    def learn(self, cell: tuple[int, ...], result: str) -> None:
        """Hears what a shot did: water, hit, destroyed or repeat."""


def send(move: str) -> None:
    sys.stdout.write(move + "\n")
    sys.stdout.flush()  # The referee sees nothing until it is flushed.


def main() -> None:
    sizes: list[int] = []
    for line in sys.stdin:
        word, *rest = line.split() or [""]
        if word == "board":  # board 10 10
            sizes = [int(size) for size in rest]
        elif word == "seed":  # with it, a game can be played again exactly
            random.seed(int(rest[0]))
        elif word == "place":  # or a line for each craft: put Cruiser EAST 2 7
            bot = Bot(sizes)
            send("put random")
            send("endput")
        elif word == "turn":  # turn 3 asks for three shots
            for _ in range(int(rest[0])):
                cell = bot.choose()
                if cell not in bot.unshot:
                    raise ValueError(f"choose() returned {cell!r}, which is not in self.unshot")
                bot.unshot.remove(cell)
                send("shoot " + " ".join(map(str, cell)))
        elif word == "result":  # result 3 5 hit
            bot.learn(tuple(map(int, rest[: len(sizes)])), rest[len(sizes)])
        elif word == "quit":
            break
        # Any other line can be ignored.


if __name__ == "__main__":
    main()
