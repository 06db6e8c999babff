// Playing a level of hive.

import { starRow } from "../art/garden.js";
import { insectIcon } from "../art/insects.js";
import { get } from "../core/api.js";
import { button, fill, h } from "../core/dom.js";
import { shortcuts } from "../core/keys.js";
import { Line } from "../core/line.js";
import { recall, remember } from "../core/memory.js";
import { announce, complain, toast } from "../core/notice.js";
import { capital, plural } from "../core/words.js";
import { helpAbout } from "../help.js";
import { noteProgress, playLevel } from "./campaign.js";
import { Hand } from "./hand.js";
import { HiveMap, isAt } from "./map.js";
import { gauges, hornetList, story } from "./reports.js";

const MODES = { siege: "siege", raids: "second siege", single: "daily level" };

class Level {
  #hand;
  /** @type {Spot | undefined} */
  #hinted;
  /** @type {Counsel | null} */
  #advice = null;
  #previewing = false;
  /** The move whose preview is wanted. */
  #foreseen = "";
  #parts = {
    gauges: h("div"),
    shop: h("div", { class: "shop", role: "group", "aria-label": "Bees and moves" }),
    tools: h("div", { class: "actions" }),
    banner: h("div", { class: "banners" }),
    story: h("div", { class: "story" }),
    hornets: h("div"),
  };

  /**
   * @param {HTMLElement} main
   * @param {Line<HiveState>} line
   */
  constructor(main, line) {
    const { view } = line.state;
    this.line = line;
    this.#hand = new Hand(() => this.#view);
    this.map = new HiveMap(view);
    this.map.grid.onAct = (at) => this.#place(at);
    this.map.grid.onVisit = (at) => this.#preview(at);
    this.#aimAt(this.#hand.targets[0]);
    line.onState = () => this.#arrive(true);
    shortcuts(line.signal, {
      ...Object.fromEntries(view.tools.map(({ key, name }) => [key, () => this.#choose(name)])),
      w: () => this.#wait({ moves: ["wait"] }),
      W: () => this.#wait({ action: "wait" }),
      u: () => this.#view.can_undo && line.send({ action: "undo" }),
      U: () => this.#view.can_redo && line.send({ action: "redo" }),
      p: () => this.#togglePreview(),
      i: () => this.#advise("hint"),
    });

    const { gauges: figures, shop, tools, banner, story: told, hornets } = this.#parts;
    const { mode } = view;
    const kind = mode.type === "campaign" ? `level ${mode.number} of ${mode.of}` : MODES[mode.type];
    const warn = h("input", { type: "checkbox", checked: recall("warnings", true) });
    warn.onchange = () => remember("warnings", warn.checked);
    fill(
      main,
      h(
        "div",
        { class: "status playing" },
        h(
          "div",
          {},
          h("p", { class: "eyebrow" }, `Hive · ${kind}`),
          h("h1", {}, view.name),
          view.tip && h("p", { class: "soft" }, view.tip),
          view.queen && h("p", { class: "soft" }, view.queen),
        ),
        h(
          "div",
          { class: "actions" },
          button("Restart", () => line.send({ action: "restart" })),
          h("a", { class: "button", href: "#/hive" }, "All levels"),
        ),
      ),
      h(
        "div",
        { class: "hive" },
        h(
          "section",
          { class: "card flow tight", "aria-label": "The level" },
          figures,
          this.map.element,
          shop,
          tools,
          banner,
        ),
        h(
          "div",
          { class: "flow" },
          h("section", { class: "card hornet-card", "aria-label": "Hornets" }, hornets),
          h(
            "section",
            { class: "card flow tight", "aria-label": "What happened" },
            told,
            view.last_turn !== null &&
              h("label", { class: "soft small actions" }, warn, "Tell me when the level is lost"),
          ),
        ),
      ),
    );
    this.#arrive(false);
    this.map.grid.focus();
  }

  get #view() {
    return this.line.state.view;
  }

  /** @param {Spot | undefined} at */
  #aimAt(at) {
    if (at) this.map.grid.moveTo([at.x, at.y]);
  }

  /** @param {boolean} isNews false when the page has only been loaded */
  #arrive(isNews) {
    const { view, turns } = this.line.state;
    [this.#advice, this.#hinted, this.#foreseen] = [null, undefined, ""];
    this.#hand.lifted = null;
    this.map.show(view, isNews ? (turns.at(-1)?.events ?? []) : []);
    fill(this.#parts.gauges, gauges(view));
    fill(this.#parts.hornets, hornetList(view));
    this.#drawControls();
    this.#tell();
    void this.#preview(this.map.grid.cursor);
    noteProgress(this.line.state);
    const standing = view.ending
      ? `${view.ending}. ${view.verdict ?? ""}`
      : `Turn ${view.turn}, ${view.food} food.`;
    announce([...turns.flatMap(({ lines }) => lines), standing].join(" "));
    if (turns.length && view.last_turn !== null && recall("warnings", true))
      void this.#advise("outlook");
  }

  #tell() {
    const { turns } = this.line.state;
    this.map.foresee([]);
    const opening = story("Your move", [
      "Choose a bee, then a tile marked with a plus. Or wait, and let the turn pass.",
    ]);
    fill(
      this.#parts.story,
      turns.length
        ? turns.slice(-3).map(({ number, lines }) => story(`Turn ${number}`, lines))
        : opening,
    );
  }

  /** @param {Tool["name"]} name */
  #choose(name) {
    this.#hand.choose(name);
    this.#showChoice(`${capital(name)}${this.#hand.tool?.bee ? " bee" : ""} chosen.`);
  }

  /** @param {string} choice in words */
  #showChoice(choice) {
    this.#drawControls();
    void this.#preview(this.map.grid.cursor);
    announce(`${choice} ${plural(this.#hand.targets.length, "tile")} to choose from.`);
  }

  /** @param {Point} at */
  #place(at) {
    if (this.#view.outcome || this.line.sending) return;
    if (!this.#hand.lift(at)) void this.line.send({ moves: [this.#hand.move(at)] });
    else this.#showChoice(this.#hand.lifted ? "Where shall this bee fly?" : "Which bee shall fly?");
  }

  /** @param {{ moves: string[] } | { action: string }} play */
  #wait(play) {
    if (!this.#view.outcome && !this.line.sending) void this.line.send(play);
  }

  #togglePreview() {
    [this.#previewing, this.#foreseen] = [!this.#previewing, ""];
    this.#drawControls();
    this.#tell();
    void this.#preview(this.map.grid.cursor);
  }

  /** @param {Point} at previews the chosen tool there if it can be used there, and else a wait */
  async #preview(at) {
    const placing = !this.#hand.isReaching && this.#hand.targets.some((spot) => isAt(spot, at));
    const move = placing ? this.#hand.move(at) : "wait";
    if (!this.#previewing || this.#view.outcome || move === this.#foreseen) return;
    this.#foreseen = move;
    const asked = this.line.state;
    /** @type {{ turn: HiveTurn } | void} */
    const preview = await get(`${this.line.path}/preview?${new URLSearchParams({ move })}`).catch(
      complain,
    );
    if (!preview || move !== this.#foreseen || asked !== this.line.state) return;
    const title = `Preview: if you ${placing ? `${this.#hand.tool?.verb} here` : "wait"}`;
    this.map.foresee(preview.turn.events);
    fill(this.#parts.story, story(title, preview.turn.lines));
    announce(`${title}. ${preview.turn.lines.join(" ")}`);
  }

  /** @param {"hint" | "outlook"} question */
  async #advise(question) {
    const asked = this.line.state;
    if (asked.view.outcome?.result === "won") return;
    const patience = setTimeout(() => question === "hint" && toast("Thinking…"), 400);
    /** @type {Counsel | void} */
    const answer = await get(`${this.line.path}/${question}`).catch(complain);
    clearTimeout(patience);
    if (
      !answer ||
      asked !== this.line.state ||
      (question === "outlook" && answer.advice.type !== "lost")
    )
      return;
    this.#advice = answer;
    if (answer.advice.type === "hint") this.#hinted = this.#hand.prepare(answer.advice.chosen);
    this.#aimAt(this.#hinted);
    if (this.#hinted) this.map.grid.focus();
    toast("");
    announce(answer.text);
    this.#drawControls();
  }

  #drawControls() {
    const { line } = this;
    const view = this.#view;
    const off = Boolean(view.outcome);
    const framed = [this.#hinted, this.#hand.lifted].flatMap((at) => at ?? []);
    this.map.offer(view, this.#hand.targets, framed);
    fill(this.#parts.shop, !off && view.tools.map((tool) => this.#toolButton(tool)));
    fill(
      this.#parts.tools,
      button("Wait", () => this.#wait({ moves: ["wait"] }), {
        kind: "primary",
        shortcut: "w",
        off,
      }),
      button("Skip", () => this.#wait({ action: "wait" }), { shortcut: "W", off }),
      button("Preview", () => this.#togglePreview(), {
        shortcut: "p",
        pressed: this.#previewing,
        off,
      }),
      view.last_turn !== null && button("Hint", () => this.#advise("hint"), { shortcut: "i", off }),
      button("Undo", () => line.send({ action: "undo" }), { shortcut: "u", off: !view.can_undo }),
      button("Redo", () => line.send({ action: "redo" }), { shortcut: "U", off: !view.can_redo }),
    );
    const rewind = this.#advice?.rewind && line.button(this.#advice.rewind, "primary");
    rewind?.addEventListener("click", () => this.map.grid.focus());
    const counsel =
      this.#advice &&
      h("div", { class: "banner spread" }, h("p", {}, this.#advice.text), rewind || null);
    fill(this.#parts.banner, off ? this.#ending(rewind || null) : counsel);
    if (off || counsel) this.#parts.banner.scrollIntoView({ block: "nearest" });
  }

  /** @param {Tool} tool */
  #toolButton({ name: kind, key, price, about, places }) {
    const attributes = {
      type: "button",
      class: places.length ? "offer" : "offer beyond",
      "data-key": kind,
      "aria-pressed": kind === this.#hand.name,
      "aria-keyshortcuts": key,
      onclick: () => this.#choose(kind),
    };
    const name = h("b", {}, capital(kind), " ", h("kbd", { "aria-hidden": true }, key));
    return h(
      "button",
      attributes,
      insectIcon(kind),
      name,
      h("span", { class: "price" }, price),
      h("span", { class: "about" }, capital(about)),
    );
  }

  /** @param {HTMLElement | null} rewind */
  #ending(rewind) {
    const { ending, verdict, stars, outcome, mode, next_level: next } = this.#view;
    return h(
      "div",
      { class: `banner ending spread ${outcome?.result}` },
      stars !== null && starRow(stars),
      h("div", {}, h("h2", {}, ending), verdict && h("p", { class: "small" }, verdict)),
      h(
        "div",
        { class: "actions" },
        rewind,
        next && button("Next level", () => playLevel(String(next)), { kind: "primary" }),
        (mode.type === "siege" || mode.type === "raids") &&
          button("New siege", () => playLevel(mode.type), { kind: "primary" }),
        h("a", { class: "button", href: `#/replay/${this.line.state.token}` }, "Replay"),
      ),
    );
  }
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {HiveState} state
 */
export function hivePage(main, signal, state) {
  new Level(main, new Line(state, signal));
  helpAbout("hive");
  return state.view.name;
}
