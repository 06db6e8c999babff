// The shapes of the server's answers, which docs/api.md describes. This file is never served.

/** x, y and, in three dimensions, z, from 0. */
type Point = number[];

interface Catalog {
  rules: Rules[];
  computers: string[];
  bots: string[];
  levels: number;
  today: string;
  league: boolean;
  /** Where others reach this server; null when only this computer can. */
  address: string | null;
}

interface Common {
  token: string;
  version: number;
  tag: string;
  seq: number;
  /** Whether the game can change without a move of ours. */
  live: boolean;
}

type GameState = BattleState | HiveState;

interface KnownGame {
  token: string;
  title: string;
  note: string;
  over: boolean;
  level?: string;
}

/** Draws a page into `main`, and gives the page's title. The signal fires when it is left. */
type Page = (main: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<string>;

// Battleship

interface Kind {
  name: string;
  title: string;
  count: number;
  value: number;
  shapes: { orientation: string; cells: Point[] }[];
}

interface Rules {
  name: string;
  about: string;
  sizes: number[];
  touching: boolean;
  shots: number;
  report: "each" | "counts";
  fleet: Kind[];
}

interface Drawn {
  name: string;
  orientation: string;
  cells: Point[];
}

interface Craft extends Drawn {
  put: string;
  /** The salvo that destroyed it, from 0. */
  sunk_in?: number;
}

type MarkKind = "water" | "clear" | "hit" | "sunk" | "unknown";

interface Mark {
  at: Point;
  kind: MarkKind;
  salvo?: number;
}

interface Shot {
  at: Point;
  result?: "water" | "hit" | "destroyed" | "repeat";
  /** The kind destroyed, as an index into the fleet. */
  destroyed?: number;
}

interface Salvo {
  shots: Shot[];
  hits?: number[];
}

/** One side's board, as far as the viewer knows it. */
interface Waters {
  craft: Craft[];
  marks: Mark[];
  afloat: number[];
  /** Those fired at it. */
  salvos: Salvo[];
}

interface Side {
  name: string;
  ready: boolean;
  score: number;
  waters: Waters;
}

interface Battle {
  rules: Rules;
  phase: "placing" | "playing" | "over";
  turn: number | null;
  shots_due: number;
  sides: Side[];
  outcome: { winner: number | null; ending: string; reason: string | null } | null;
}

interface BattleState extends Common, Battle {
  kind: "battle";
  /** Null for a spectator. */
  seat: number | null;
  seats: ("computer" | "empty" | "here" | "gone")[];
  invite: string | null;
  watch: string;
  can_claim: boolean;
  stop_offered_by: number | null;
  rematch_offered_by: number | null;
  fault: string | null;
}

interface Invitation {
  kind: "invitation";
  host: string;
  rules: Rules;
  taken: boolean;
  watch: string;
}

interface DraftAnswer {
  craft: Craft[];
  fault: { message: string; at: Point | null } | null;
}

interface Heat {
  chances: { at: Point; chance: number }[];
  best: Point[];
}

interface Review {
  summary: string[];
  shots: {
    turn: number;
    at: Point;
    hit: boolean;
    chance: number;
    best: Point;
    best_chance: number;
  }[];
  /** Indices into `shots`. */
  worst: number[];
}

// Hive

type BeeKind = "busy" | "stingy" | "tanky";
type Species = BeeKind | "hornet";

interface Spot {
  x: number;
  y: number;
}

interface Hornet {
  number: number;
  health: number;
  full_health: number;
  attack: number;
}

interface Ground {
  at: Spot;
  ground: "hive" | "hive_perch" | "nest" | "path" | "perch" | "meadow";
  toward_hive: Spot | null;
}

interface Tile extends Ground {
  label: string;
  lane: number | null;
  toward_nest: Spot | null;
  bee: { kind: BeeKind; health: number; full_health: number } | null;
  hornets: Hornet[];
}

interface Offer {
  kind: BeeKind;
  cost: number;
  health: number;
  stock: number | null;
  offered: boolean;
  about: string;
  places: Spot[];
}

interface HiveView {
  name: string;
  tip: string | null;
  mode: { type: "campaign"; number: number; of: number } | { type: "siege" | "single" };
  width: number;
  height: number;
  lanes: number;
  tiles: Tile[];
  turn: number;
  last_turn: number | null;
  food: number;
  income: number;
  spent: number;
  shop: Offer[];
  coming: {
    number: number;
    turn: number;
    health: number;
    attack: number;
    lane: number;
    nest: Spot;
  }[];
  par: { food: number; turn: number } | null;
  outcome: { result: "won" | "lost" } | null;
  ending: string | null;
  stars: number | null;
  verdict: string | null;
  turns_held: number | null;
  can_undo: boolean;
  can_redo: boolean;
}

type HiveEvent =
  | { type: "placed"; kind: BeeKind; at: Spot }
  | { type: "hornet_stung"; from: Spot; at: Spot; hornet: number; damage: number; left: number }
  | { type: "bee_stung"; kind: BeeKind; at: Spot; damage: number; left: number }
  | { type: "moved"; hornet: number; from: Spot; to: Spot }
  | { type: "arrived"; hornet: number; at: Spot }
  | { type: "collected" | "ended" };

interface HiveTurn {
  number: number;
  events: HiveEvent[];
  lines: string[];
}

interface HiveState extends Common {
  kind: "hive";
  view: HiveView;
  /** Those that the last request played. */
  turns: HiveTurn[];
}

interface Advice {
  text: string;
  advice:
    | { type: "hint"; chosen: { type: "wait" } | { type: "place"; kind: BeeKind; at: Spot } }
    | { type: "lost"; undo: number | null }
    | { type: "winnable" | "undecided" | "endless" };
}

interface HiveFrame {
  turn: HiveTurn | null;
  view: HiveView;
}

type Replay = ({ kind: "battle" } & Battle) | { kind: "hive"; frames: HiveFrame[] };

// The league

interface Score {
  wins: number;
  losses: number;
  draws: number;
}

interface Standing extends Score {
  rank: number;
  name: string;
  games: number;
  forfeits: number;
  rating: number;
  low: number;
  high: number;
  benched: string | null;
}

interface LeagueTable {
  standings: { game: string; games: number; scheduled: number | null; bots: Standing[] };
  remarks: string[];
  cross: Score[][];
}

interface BotReport {
  standing: Standing | null;
  language: string;
  of: number;
  rivals: (Score & { name: string; games: { number: number; result: string }[] })[];
  forfeits: { rival: string; number: number; reason: string; advice: string }[];
}
