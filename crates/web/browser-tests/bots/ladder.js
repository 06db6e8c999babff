// A bot that shows that each challenge of the workshop can be passed. It knows the ideas of the
// ladder up to the one named here, which the tests replace. Students are never given it.
const UP_TO = "captain";

const IDEAS = "once follow line parity hunter apart salvo shapes layers captain".split(" ");
const knows = (idea) => IDEAS.indexOf(idea) <= IDEAS.indexOf(UP_TO);

let sizes, touching, shapes, dice, cells, open, hits, ships, sunk, salvo;

const key = (cell) => cell.join(" ");
const parse = (text) => text.split(" ").map(Number);
const step = (text, by) => key(parse(text).map((at, axis) => at + (by[axis] ?? 0)));
const size = (name) => shapes.get(name)[0].length;
const AROUND = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
const SIDES = AROUND.filter(([x, y]) => Math.abs(x + y) === 1);

function pick(list) {
  dice = (dice * 48271) % 2147483647;
  return list[dice % list.length];
}

function startGame() {
  cells = sizes
    .reduce(
      (all, size) => all.flatMap((at) => [...Array(size).keys()].map((n) => [...at, n])),
      [[]],
    )
    .map(key);
  [open, hits, sunk, salvo] = [new Set(cells), new Set(), new Set(), []];
  if (!knows("hunter")) return;
  ships = new Map();
  for (const [name, facings] of shapes) {
    const straight = facings[0].map((_, along) => [along, 0]);
    const forms = knows("shapes") ? facings : [straight, straight.map(([x, y]) => [y, x])];
    const places = new Map();
    for (const form of forms) {
      const [x0, y0] = form[0];
      for (const corner of cells) {
        const place = form.map(([x, y]) => step(corner, [x - x0, y - y0]));
        if (place.every((cell) => open.has(cell))) places.set(String(place.toSorted()), place);
      }
    }
    ships.set(name, [...places.values()]);
  }
}

function hunt() {
  const beside = [];
  const inLine = [];
  for (const hit of hits) {
    for (const [x, y] of SIDES) {
      const next = step(hit, [x, y]);
      if (!open.has(next)) continue;
      beside.push(next);
      if (hits.has(step(hit, [-x, -y]))) inLine.push(next);
    }
  }
  const even = [...open].filter((cell) => (parse(cell)[0] + parse(cell)[1]) % 2 === 0);
  const choices = [
    knows("line") && inLine,
    knows("follow") && beside,
    knows("parity") && even,
    [...open],
  ];
  return pick(choices.find((list) => list.length > 0));
}

function count() {
  const votes = new Map([...open].map((cell) => [cell, 0]));
  for (const [name, places] of ships) {
    const share = knows("salvo") && hits.size === 0 ? 1 / places.length : 1;
    for (const place of places) {
      let weight = sunk.has(name) ? share / 100 : share;
      for (const cell of place) if (hits.has(cell)) weight *= 30;
      for (const cell of place) if (votes.has(cell)) votes.set(cell, votes.get(cell) + weight);
    }
  }
  const most = Math.max(...votes.values());
  return pick([...open].filter((cell) => votes.get(cell) === most));
}

function keep(possible) {
  for (const [name, places] of ships) {
    ships.set(
      name,
      places.filter((place) => possible(place, name)),
    );
  }
}

function sink(cell, told) {
  const wrecksOf = (name) =>
    ships.get(name)?.filter((place) => place.includes(cell) && place.every((own) => hits.has(own)));
  const longestFirst = [...ships.keys()]
    .filter((one) => !sunk.has(one))
    .sort((a, b) => size(b) - size(a));
  const name = knows("captain") ? told : longestFirst.find((one) => wrecksOf(one).length > 0);
  const wrecks = wrecksOf(name) ?? [];
  const sure = (own) => !knows("captain") || wrecks.every((one) => one.includes(own));
  const wreck = (wrecks[0] ?? [cell]).filter(sure);
  // A guess may be wrong, so the ship is not forgotten altogether.
  if (knows("captain")) ships.delete(name);
  else sunk.add(name);
  const gone = new Set(wreck);
  if (!touching && knows("apart"))
    for (const own of wreck) for (const by of AROUND) gone.add(step(own, by));
  if (!touching && knows("layers"))
    for (const own of [...gone]) for (const z of [-1, 1]) gone.add(step(own, [0, 0, z]));
  for (const own of wreck) hits.delete(own);
  keep((place) => !place.some((own) => gone.has(own)));
}

function learn(cell, result, name) {
  if (result !== "water") hits.add(cell);
  if (!knows("hunter")) {
    if (result === "destroyed" && knows("line")) forgetRow(cell, size(name));
  } else if (result === "water") keep((place) => !place.includes(cell));
  else if (result === "destroyed") sink(cell, name);
  else if (knows("captain")) keep((place) => !place.every((own) => hits.has(own)));
}

function forgetRow(cell, length) {
  const rows = SIDES.map(([x, y]) =>
    [...Array(length).keys()].map((n) => step(cell, [x * n, y * n])),
  );
  for (const own of rows.find((row) => row.every((own) => hits.has(own))) ?? []) hits.delete(own);
}

function learnCounts(words) {
  const told = (name) => Number(words[words.indexOf(name) + 1]);
  const covered = (place) => place.filter((cell) => salvo.includes(cell)).length;
  if (knows("salvo")) keep((place, name) => covered(place) === told(name));
  else if (knows("hunter") && [...shapes.keys()].every((name) => told(name) === 0))
    keep((place) => covered(place) === 0);
  salvo = [];
}

function hear(line) {
  const [word, ...rest] = line.trim().split(" ");
  if (word === "board") [sizes, shapes] = [rest.map(Number), new Map()];
  if (word === "touching") touching = rest[0] === "yes";
  if (word === "seed") dice = (Number(rest[0]) % 2147483646) + 1;
  if (word === "craft") {
    const offsets = rest.slice(2).map((offset) => offset.split(",").map(Number));
    shapes.set(rest[0], [...(shapes.get(rest[0]) ?? []), offsets]);
  }
  if (word === "place") {
    startGame();
    console.log("put random\nendput");
  }
  for (let shot = 0; word === "turn" && shot < Number(rest[0]); shot++) {
    const cell = knows("hunter") ? count() : hunt();
    open.delete(cell);
    salvo.push(cell);
    console.log(`shoot ${cell}`);
  }
  if (word === "result") learn(key(rest.slice(0, sizes.length)), ...rest.slice(sizes.length));
  if (word === "hits") learnCounts(rest);
  if (word === "quit") process.exit(0);
}

require("node:readline").createInterface({ input: process.stdin }).on("line", hear);
