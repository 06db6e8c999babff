// A Gridfront bot. It shoots at random: make it cleverer in choose() and learn().
//
// The referee writes lines to standard input and reads your moves from standard output.
// So print nothing else there; for debugging use console.error(...).
// To see what you wrote there, add --log to "gridfront bot check".

// A cell is [x, y] or [x, y, z]; x is the column.
/** @type {number[][]} */
let unshot = [];
/** @type {number[]} */
let sizes = [];
let dice = 1;

/**
 * Picks the next cell to shoot at, and takes it out of unshot.
 * @returns {number[]}
 */
function choose() {
  // Unlike Math.random(), these dice follow the seed, so a game can be played again exactly.
  dice = (dice * 48271) % 2147483647;
  return unshot.splice(dice % unshot.length, 1)[0];
}

/**
 * Hears what a shot did: water, hit, destroyed or repeat.
 * @param {number[]} _cell
 * @param {string} _result
 */
function learn(_cell, _result) {}

function startGame() {
  unshot = [[]];
  for (const size of sizes) {
    unshot = unshot.flatMap((cell) => Array.from({ length: size }, (_, at) => [...cell, at]));
  }
}

/** @param {string} line */
function hear(line) {
  const [word, ...rest] = line.trim().split(" ");
  switch (word) {
    case "board": // board 10 10
      sizes = rest.map(Number);
      break;
    case "seed":
      dice = (Number(rest[0]) % 2147483646) + 1;
      break;
    case "place": // or a line for each craft: put Cruiser EAST 2 7
      startGame();
      console.log("put random\nendput");
      break;
    case "turn": // turn 3 asks for three shots
      for (let shot = 0; shot < Number(rest[0]); shot++) {
        console.log(`shoot ${choose().join(" ")}`);
      }
      break;
    case "result": // result 3 5 hit
      learn(rest.slice(0, sizes.length).map(Number), rest[sizes.length]);
      break;
    case "quit":
      process.exit(0);
  }
  // Any other line can be ignored.
}

import("node:readline").then((readline) => {
  readline.createInterface({ input: process.stdin }).on("line", hear);
});
