// Gives the workers' spare time to advice, or to evolution while that runs, and makes what they find an edit.
import { Adviser } from "./advice.js";
import { Evolution } from "./evolution.js";
import { fingerprint } from "./judge.js";
import { sentences, spoken } from "./sentence.js";
import { Series, stretch } from "./series.js";
import { canonical } from "./tweaks.js";

/** @typedef {import("./table.js").Json} Json */
/**
 * @typedef {object} Evolved
 * @property {string} rules the draft's that it left, as text
 * @property {Map<string, string>} marks for those of them that it changed, by their text
 * @property {string[]} dropped
 * @property {number} generations
 * @property {number} games
 */

const WATCHED = 32; // games, in which an evolved rule must fire: few, since the page waits for them
const THINKING_MILLISECONDS = 1500; // without an edit, before advice starts: a drag makes many teams

export class Coach {
  /** @param {import("./studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.subject = ""; // the rules and the opponent that it is working on
    this.timer = 0;
    this.runs = 0;
    /** @type {import("./advice.js").Search<void> | null} */
    this.search = null;
    this.adviser = new Adviser({});
    /** @type {Evolution | null} */
    this.evolution = null;
    /** @type {Evolved | null} */
    this.evolved = null;
  }

  /** The work has changed. */
  follow() {
    const { team, opponent, program } = this.studio;
    const subject = canonical(team.rules) + fingerprint(program) + fingerprint(opponent);
    if (subject === this.subject) return;
    if (this.evolution) this.studio.tell("Evolution was dropped, since the team or its opponent changed.");
    this.subject = subject;
    this.advise();
  }

  advise() {
    this.halt();
    this.adviser = new Adviser(this.studio.team);
    this.timer = setTimeout(() => this.drive(this.adviser.search()), THINKING_MILLISECONDS);
  }

  halt() {
    clearTimeout(this.timer);
    this.search = this.evolution = null;
    this.studio.judge.search([], this.studio.opponent);
  }

  /** Play a search's games until it ends, or another takes its place. @param {import("./advice.js").Search<void>} search */
  async drive(search) {
    const { engine, judge, opponent } = this.studio;
    this.search = search;
    for (let step = search.next(); !step.done;) {
      const requests = step.value.map(({ team, numbers }) => ({ program: engine.compile(team), numbers }));
      const outcomes = await judge.search(requests, opponent);
      if (this.search !== search) return;
      step = search.next(outcomes);
      this.studio.refresh();
    }
    this.stop();
  }

  /** Put these in the place of the rules that play, as one step. Those that are off keep their places. @param {Json[]} playing */
  adopt(playing) {
    this.studio.select(null);
    this.studio.work.edit((draft) => {
      const [rules, off] = [structuredClone(playing), playing.map(() => false)];
      draft.off.forEach((isOff, index) => {
        if (isOff) [rules.splice(index, 0, draft.team.rules[index]), off.splice(index, 0, true)];
      });
      Object.assign(draft, { team: { ...draft.team, rules }, off });
    });
  }

  evolve() {
    this.halt();
    this.evolution = new Evolution(this.studio.team, this.runs++);
    this.drive(this.evolution.search());
    this.studio.refresh();
  }

  /** Decisions by rule. @param {Json} team */
  firings(team) {
    const [{ engine, opponent }, series] = [this.studio, new Series()];
    for (const game of engine.play(engine.compile(team), opponent, stretch(0, WATCHED))) series.add(game);
    return series.fired;
  }

  /** End evolution, and take its team. */
  stop() {
    const { evolution, studio } = this;
    if (!evolution) return;
    const [standing, { rules: first }] = [evolution.result((team) => this.firings(team)), evolution.first];
    const before = sentences(evolution.first).map(spoken);
    this.advise();
    this.adopt(standing.map(({ rule }) => rule));
    const marks = new Map();
    standing.forEach(({ origin }, index) => {
      const [rule, later] = [
        canonical(studio.team.rules[index]),
        standing.slice(index + 1).map(({ origin }) => origin),
      ];
      if (origin < 0) marks.set(rule, "New");
      else if (rule !== canonical(first[origin])) marks.set(rule, `Changed. It was: ${before[origin]}`);
      else if (later.some((other) => 0 <= other && other < origin)) marks.set(rule, "Moved up");
    });
    this.evolved = {
      rules: canonical(studio.work.draft.team.rules),
      marks,
      dropped: before.filter((_, index) => !standing.some(({ origin }) => origin === index)),
      generations: evolution.curve.length,
      games: evolution.games,
    };
    studio.refresh();
  }

  /** What evolution did, until the team is edited again. */
  get report() {
    return this.evolved && this.evolved.rules === canonical(this.studio.work.draft.team.rules) ? this.evolved : null;
  }
}
