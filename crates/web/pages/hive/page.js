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
import { HiveMap, isAt } from "./map.js";
import { gauges, hornetList, story } from "./reports.js";

class Level {
  /** @type {BeeKind} */
  #chosen;
  /** @type {Counsel | null} */
  #advice = null;
  #previewing = false;
  /** The move whose preview is wanted. */
  #foreseen = "";
  #parts = {
    gauges: h("div"),
    shop: h("div", { class: "shop", role: "group", "aria-label": "Bees" }),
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
    const offer = view.shop.find(({ places }) => places.length) ?? view.shop[0];
    this.line = line;
    this.#chosen = offer.kind;
    this.map = new HiveMap(view);
    this.map.grid.onAct = (at) => this.#place(at);
    this.map.grid.onVisit = (at) => this.#preview(at);
    if (offer.places.length) this.map.grid.moveTo([offer.places[0].x, offer.places[0].y]);
    line.onState = () => this.#arrive(true);
    shortcuts(line.signal, {
      ...Object.fromEntries(
        view.shop.map(({ kind, offered }, index) => [
          index + 1,
          () => offered && this.#choose(kind),
        ]),
      ),
      w: () => this.#wait({ moves: ["wait"] }),
      W: () => this.#wait({ action: "wait" }),
      u: () => this.#view.can_undo && line.send({ action: "undo" }),
      U: () => this.#view.can_redo && line.send({ action: "redo" }),
      p: () => this.#togglePreview(),
      i: () => this.#advise("hint"),
    });

    const { gauges: figures, shop, tools, banner, story: told, hornets } = this.#parts;
    const { mode } = view;
    const kind =
      mode.type === "campaign"
        ? `level ${mode.number} of ${mode.of}`
        : mode.type === "siege"
          ? "siege"
          : "daily level";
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
            mode.type !== "siege" &&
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

  get #places() {
    return this.#view.shop.find(({ kind }) => kind === this.#chosen)?.places ?? [];
  }

  /** @param {boolean} isNews false when the page has only been loaded */
  #arrive(isNews) {
    const { view, turns } = this.line.state;
    [this.#advice, this.#foreseen] = [null, ""];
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

  /** @param {BeeKind} kind */
  #choose(kind) {
    this.#chosen = kind;
    this.#drawControls();
    void this.#preview(this.map.grid.cursor);
    announce(`${capital(kind)} bee chosen. ${plural(this.#places.length, "tile")} free for it.`);
  }

  /** @param {Point} at */
  #place(at) {
    if (!this.#view.outcome && !this.line.sending)
      void this.line.send({ moves: [`place ${this.#chosen} ${at.join(" ")}`] });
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

  /** @param {Point} at previews the chosen bee there if it can go there, and else a wait */
  async #preview(at) {
    const placing = this.#places.some((spot) => isAt(spot, at));
    const move = placing ? `place ${this.#chosen} ${at.join(" ")}` : "wait";
    if (!this.#previewing || this.#view.outcome || move === this.#foreseen) return;
    this.#foreseen = move;
    const asked = this.line.state;
    /** @type {{ turn: HiveTurn } | void} */
    const preview = await get(`${this.line.path}/preview?${new URLSearchParams({ move })}`).catch(
      complain,
    );
    if (!preview || move !== this.#foreseen || asked !== this.line.state) return;
    const title = `Preview: if you ${placing ? `place a ${this.#chosen} bee here` : "wait"}`;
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
    const hinted = this.#hinted();
    if (hinted) {
      this.#chosen = hinted.kind;
      this.map.grid.moveTo([hinted.at.x, hinted.at.y]);
      this.map.grid.focus();
    }
    toast("");
    announce(answer.text);
    this.#drawControls();
  }

  #hinted() {
    const advice = this.#advice?.advice;
    return advice?.type === "hint" && advice.chosen.type === "place" ? advice.chosen : undefined;
  }

  #drawControls() {
    const { line } = this;
    const view = this.#view;
    const off = Boolean(view.outcome);
    this.map.offer(view, this.#places, this.#hinted()?.at);
    fill(
      this.#parts.shop,
      !off && view.shop.map((offer, index) => offer.offered && this.#offerButton(offer, index)),
    );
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

  /**
   * @param {Offer} offer
   * @param {number} index
   */
  #offerButton({ kind, price, about, places }, index) {
    const attributes = {
      type: "button",
      class: places.length ? "offer" : "offer beyond",
      "data-key": kind,
      "aria-pressed": kind === this.#chosen,
      "aria-keyshortcuts": index + 1,
      onclick: () => this.#choose(kind),
    };
    const name = h("b", {}, capital(kind), " ", h("kbd", { "aria-hidden": true }, index + 1));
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
        mode.type === "siege" && button("New siege", () => playLevel("siege"), { kind: "primary" }),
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
