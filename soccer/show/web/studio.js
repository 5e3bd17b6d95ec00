// The studio: each change to the work is played, judged and shown.
import { Coach } from "./coach.js";
import { coaching } from "./coach-view.js";
import { button, h, render } from "./dom.js";
import { editor } from "./editor.js";
import { loadEngine } from "./engine.js";
import { ENOUGH, Judge, fingerprint } from "./judge.js";
import { roleNames } from "./places.js";
import { sentences } from "./sentence.js";
import { Series } from "./series.js";
import { advice, figures, ladder, score } from "./studio-score.js";
import { Sharing } from "./studio-sharing.js";
import { Stage } from "./studio-stage.js";
import { guests, welcome } from "./studio-teams.js";
import { Work, playing } from "./work.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./engine.js").Program} Program */
/** @typedef {{index: number, key: string}} Selection a rule, and the key of its phrase whose controls are open */

const NEWS_MILLISECONDS = 100; // between showings of the games that have come in
const CLEAR_WIN = 0.55;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Selection | null} rule */
function rowOf(rule) {
  return document.getElementById(`rule-${rule?.index}`)?.parentElement?.getBoundingClientRect();
}

/** Nothing while a bot is being moved, since the pitch must then stay still. @param {Selection | null} rule */
function rowInView(rule) {
  const box = rowOf(rule);
  return box && box.bottom > 0 && box.top < innerHeight && !document.querySelector(".handle:is(:active, :focus)")
    ? box
    : undefined;
}

export class Studio {
  /** @param {import("./engine.js").Engine} engine @param {HTMLElement} pristine */
  constructor(engine, pristine) {
    this.engine = engine;
    this.notice = "";
    this.frame = 0;
    this.newsTimer = 0;
    this.isShowing = false;
    /** @type {Selection | null} */
    this.open = null;
    /** @type {Work} */
    this.work = new Work(
      part("start").textContent ?? "",
      () => this.update(),
      (text) => this.tell(text),
    );
    this.judge = new Judge(JSON.parse(part("worker").textContent ?? ""), () => this.hear());
    this.team = playing(this.work.draft);
    /** @type {Program} */
    this.program = [];
    /** @type {Program} */
    this.opponent = [];
    /** The last version that played differently. @type {Program | null} */
    this.previous = null;
    this.series = new Series();
    /** The previous version's. @type {Series | undefined} */
    this.before = undefined;
    /** By rule, whether on or off. @type {import("./sentence.js").Phrase[][]} */
    this.sentences = [];
    /** Of the roles. @type {string[]} */
    this.names = [];
    /** The opponent's name, if it is on the ladder. @type {string | undefined} */
    this.rung = undefined;
    /** @type {Coach} */
    this.coach = new Coach(this);
    /** @type {Stage} */
    this.stage = new Stage(part("stage"), this);
    /** @type {Sharing} */
    this.sharing = new Sharing(this, pristine);
  }

  /** The work has changed. */
  update() {
    const { engine, work } = this;
    const { team, off } = work.draft;
    const faced = fingerprint(this.opponent);
    this.team = playing(work.draft);
    [this.program, this.opponent] = [engine.compile(this.team), engine.compile(work.opponent)];
    const previous = work.previous && engine.compile(playing(work.previous));
    if (previous && fingerprint(previous) !== fingerprint(this.program)) this.previous = previous;
    if (this.previous && fingerprint(this.previous) === fingerprint(this.program)) this.previous = null;
    [this.series, this.before] = this.judge.ask(
      this.previous ? [this.program, this.previous] : [this.program],
      this.opponent,
    );
    this.rung = world.ladder.find(
      (/** @type {string} */ name) => fingerprint(engine.compile(world.teams[name])) === fingerprint(this.opponent),
    );
    const [on, all] = [sentences(this.team), off.includes(true) ? sentences(team) : []];
    this.sentences = off.map((isOff, index) => (isOff ? all[index] : (on.shift() ?? [])));
    const name = roleNames(this.team);
    this.names = Array.from(
      { length: team.team_size ?? Math.max(...world.engine.sizes, team.roles?.length ?? 0) },
      (_, role) => name(role),
    );
    this.coach.follow();
    this.stage.load(faced === fingerprint(this.opponent));
    this.show();
  }

  /** A narrowing interval may clear a half by chance on its way, so a close call waits for the whole series. */
  get isWinning() {
    const games = this.series.scores.length;
    return games >= ENOUGH && this.series.result().low > (games < world.games ? CLEAR_WIN : 0.5);
  }

  /** Games have come in. */
  hear() {
    this.newsTimer ||= setTimeout(() => {
      this.newsTimer = 0;
      this.refresh();
    }, NEWS_MILLISECONDS);
  }

  /** @param {string} notice */
  tell(notice) {
    this.notice = notice;
    this.refresh();
  }

  /** @param {Selection | null} open @param {string} [focus] the id of what should then have it */
  select(open, focus) {
    const spotOf = (/** @type {Selection | null} */ one) =>
      one?.key === "order" && this.work.draft.team.rules[one.index]?.spot;
    if (spotOf(open) || (spotOf(this.open) && open?.key !== "")) this.stage.isPosed = Boolean(spotOf(open));
    if (open?.index !== this.open?.index) this.work.pin(open !== null);
    const anchor = open ?? this.open;
    this.open = open;
    this.show(anchor);
    const under = open && (rowInView(open)?.top ?? Infinity) - part("score").getBoundingClientRect().bottom;
    if (under && under < 0) scrollBy(0, under);
    if (focus) document.getElementById(focus)?.focus();
  }

  /** Show it all again before the next frame. */
  refresh() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.show();
    });
  }

  /** Panels, advice and the formation come and go above a rule. @param {Selection | null} anchor stays in its place on the screen */
  show(anchor = this.open) {
    if (this.isShowing) return this.refresh(); // a text box that is taken away reports its change at once
    this.isShowing = true;
    try {
      const before = rowInView(anchor);
      this.draw();
      const shift = before ? (rowOf(anchor)?.top ?? before.top) - before.top : 0;
      if (Math.abs(shift) >= 1) scrollBy(0, shift);
    } finally {
      this.isShowing = false;
    }
  }

  draw() {
    const { rung, work } = this;
    if (rung && this.isWinning && !work.beaten.includes(rung)) work.beat(rung);
    this.stage.pose();
    render(part("sharing"), this.sharing.view());
    render(part("ladder"), [...guests(work), ...ladder(this)]);
    render(part("welcome"), welcome(this));
    render(part("watching"), this.stage.view());
    render(part("score"), score(this));
    render(part("advice"), advice(this));
    render(part("coach"), coaching(this));
    render(part("figures"), figures(this));
    render(part("editor"), editor(this));
    render(part("notice"), this.notice ? [h("p", {}, this.notice), button("OK", () => this.tell(""))] : []);
  }

  /** Text boxes keep their own undo. @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toLowerCase();
    if (key === "escape" && this.notice) this.tell("");
    else if (key === "escape" && this.open) {
      /** @type {HTMLElement} */ (event.target).blur(); // which keeps what was typed
      this.select(null, `rule-${this.open.index}`);
    }
    if (
      !(event.ctrlKey || event.metaKey) ||
      !["z", "y"].includes(key) ||
      /** @type {Element} */ (event.target).matches("input[type=text]")
    )
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) this.work.redo();
    else this.work.undo();
  }
}

async function start() {
  const pristine = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  Object.assign(world, JSON.parse(part("world").textContent ?? ""));
  const studio = new Studio(await loadEngine(world.engine), pristine);
  studio.update();
  studio.sharing.openAddress();
  addEventListener("keydown", (event) => studio.press(event));
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) studio.stage.player.play();
  requestAnimationFrame(() => performance.mark("first frame"));
}

start();
