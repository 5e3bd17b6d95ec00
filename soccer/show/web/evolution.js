// The evolution strategy of search/strategy.py, for a budget of minutes: mirrored samples on shared games move the
// numbers, and the same games put edits on trial, each of which plays in one sample of every pair.
import { fitnessOf, scoreOf } from "./advice.js";
import { numbersOf, withNumbers } from "./numbers.js";
import { stretch, sum } from "./series.js";
import { tweaksOf, uniforms } from "./tweaks.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {{effect: number, variance: number, generations: number}} Trial its sums over the generations */
/**
 * @typedef {object} Part a rule, and what has been learned of its numbers
 * @property {Json} rule
 * @property {number} origin its index in the first team; below 0 for a new one, each with its own
 * @property {import("./numbers.js").Tunable[]} numbers
 * @property {number[]} mean
 * @property {number[]} average of the recent means, which plays better than the last
 * @property {number[]} momentum
 * @property {Trial} [onlyWith] it plays only while this is on
 * @property {Trial} [onlyWithout] or off
 */

export const GENERATIONS = 200;
const PAIRS = 32; // a power of two, so that the trials' switches can be orthogonal
const SPREAD = 0.6; // of the samples, in steps
const RATE = 0.26; // steps a generation, at first
const SLOWING = 60; // generations, after which the rate has halved
const [MOMENTUM, SMOOTHING, AVERAGING] = [0.6, 0.95, 0.85]; // the shares that a generation keeps
const TRIALS = 8; // at once
const PATIENCE = 6; // generations that a trial may last
const [SURE, LIKELY] = [2.5, 1.8]; // standard errors by which an edit must help: at any time, and at the end
const COST = 0.01; // in fitness: what an edit must gain, so that luck does not clutter the team
const MOST_RULES = 28; // with those on trial, beyond which it adds none
const FIRST_GAME = 100_000; // past those of the score and of advice

const mean = (/** @type {number[]} */ values) => sum(values) / values.length;

/** An entry of a Hadamard matrix. @param {number} row @param {number} column */
const sign = (row, column) => ((row & column).toString(2).split("1").length % 2 ? 1 : -1);

export class Evolution {
  /** @param {Json} team @param {number} seed */
  constructor(team, seed) {
    this.first = team;
    this.uniform = uniforms(seed);
    this.nextGame = FIRST_GAME * (1 + seed);
    this.games = 0;
    this.square = 0; // of the gradient, smoothed
    this.added = 0;
    /** @type {Part[]} */
    this.parts = team.rules.map((/** @type {Json} */ rule, /** @type {number} */ index) => this.part(rule, index));
    /** @type {Trial[]} */
    this.trials = [];
    /** The edits that have had their trial. @type {Set<string>} */
    this.tried = new Set();
    /** The score of each generation's samples. @type {number[]} */
    this.curve = [];
  }

  /** @param {Json} rule @param {number} origin @returns {Part} */
  part(rule, origin) {
    const numbers = numbersOf(rule, this.first);
    const values = numbers.map(({ value }) => value);
    return { rule, origin, numbers, mean: values, average: values, momentum: values.map(() => 0) };
  }

  /** Its rules as they stand, with no trial on. */
  standing() {
    const parts = this.parts.filter(({ onlyWith }) => !onlyWith);
    return parts.map((part) => ({ part, rule: withNumbers(part.rule, part.numbers, part.average) }));
  }

  /**
   * The same without the changes that no game felt: of the rules that never fire, new ones go, and the rest are as
   * they were at first, unless that makes them fire.
   * @param {(team: Json) => number[]} firings by rule
   */
  result(firings) {
    const standing = this.standing();
    const fired = firings(this.team());
    const restored = standing.map(({ part, rule }, n) => (fired[n] ? rule : (this.first.rules[part.origin] ?? rule)));
    const woken = firings({ ...this.first, rules: restored });
    return standing.flatMap(({ part: { origin }, rule }, n) =>
      origin < 0 && !fired[n] ? [] : [{ origin, rule: woken[n] ? rule : restored[n] }],
    );
  }

  /** @returns {Json} */
  team() {
    return { ...this.first, rules: this.standing().map(({ rule }) => rule) };
  }

  /** @returns {import("./advice.js").Search<void>} */
  *search() {
    while (this.curve.length < GENERATIONS) {
      this.openTrials();
      yield* this.generation();
    }
  }

  /** A rule takes part in one trial at a time. When all edits have had theirs, they start again. */
  openTrials() {
    const parts = this.standing().map(({ part }) => part);
    const kinds = Object.keys(world.edits.kinds).filter((kind) => kind !== "move a number");
    for (const { kind, variant, old, place, rule } of tweaksOf(this.team(), this.uniform, kinds)) {
      if (this.trials.length === TRIALS) break;
      const gone = old === null ? null : parts[old];
      const name = `${kind} ${variant} ${gone?.origin}`;
      if (this.tried.has(name) || gone?.onlyWithout || (!gone && this.parts.length >= MOST_RULES)) continue;
      const trial = { effect: 0, variance: 0, generations: 0 };
      this.tried.add(name);
      this.trials.push(trial);
      if (gone) gone.onlyWithout = trial;
      const at = place < parts.length ? this.parts.indexOf(parts[place]) : this.parts.length;
      if (rule) this.parts.splice(at, 0, { ...this.part(rule, gone?.origin ?? --this.added), onlyWith: trial });
    }
    if (!this.trials.length) this.tried.clear();
  }

  /** @returns {import("./advice.js").Search<void>} */
  *generation() {
    const { parts, trials, uniform } = this;
    const { lanes } = world.engine;
    const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
    const noise = stretch(0, PAIRS).map(() => parts.map(({ numbers }) => numbers.map(normal)));
    const isOn = (/** @type {Trial} */ trial, /** @type {number} */ pair) => sign(pair, trials.indexOf(trial) + 1);
    const requests = noise.flatMap((own, pair) => {
      const side = Number(uniform() < 0.5); // a sample's games are all from one end, so that they share lanes
      const numbers = stretch(0, lanes).map((lane) => this.nextGame + 2 * (pair * lanes + lane) + side);
      return [1, -1].map((way) => {
        const rules = parts.flatMap(({ rule, numbers, mean, onlyWith, onlyWithout }, index) => {
          if ((onlyWith && isOn(onlyWith, pair) !== way) || (onlyWithout && isOn(onlyWithout, pair) === way)) return [];
          const values = numbers.map(({ step }, n) => mean[n] + way * SPREAD * step * own[index][n]);
          return [withNumbers(rule, numbers, values)];
        });
        return { team: { ...this.first, rules }, numbers };
      });
    });
    const outcomes = yield requests;
    this.nextGame += 2 * PAIRS * lanes;
    this.games += 2 * PAIRS * lanes;
    this.curve.push(mean(outcomes.flat().map(scoreOf)));
    const fitness = outcomes.map((games) => mean(games.map(fitnessOf)));
    const gains = noise.map((_, pair) => fitness[2 * pair] - fitness[2 * pair + 1]);
    // What the trials leave of each pair's gain is due to the numbers.
    const effects = trials.map((trial) => mean(gains.map((gain, pair) => gain * isOn(trial, pair))));
    const left = gains.map((gain, pair) => gain - sum(trials.map((trial, n) => effects[n] * isOn(trial, pair))));
    this.move(
      parts.map(({ numbers }, index) =>
        numbers.map((_, n) => mean(left.map((gain, pair) => gain * noise[pair][index][n]))),
      ),
    );
    const variance = sum(left.map((gain) => gain ** 2)) / (PAIRS - trials.length) / PAIRS;
    trials.forEach((trial, n) => this.judge(trial, effects[n], variance));
  }

  /** Adam, with one size for all numbers. @param {number[][]} gradient by part */
  move(gradient) {
    const [all, generations] = [gradient.flat(), this.curve.length];
    this.square = SMOOTHING * this.square + ((1 - SMOOTHING) * sum(all.map((slope) => slope ** 2))) / (all.length || 1);
    const size = Math.sqrt(this.square / (1 - SMOOTHING ** generations)) + 1e-12;
    const rate = RATE / (1 + generations / SLOWING) / size;
    this.parts.forEach((part, index) => {
      part.momentum = part.momentum.map((old, n) => MOMENTUM * old + (1 - MOMENTUM) * gradient[index][n]);
      part.mean = part.numbers.map(({ low, high, step }, n) =>
        Math.max(low, Math.min(high, part.mean[n] + rate * step * part.momentum[n])),
      );
      part.average = part.average.map((old, n) => AVERAGING * old + (1 - AVERAGING) * part.mean[n]);
    });
  }

  /** @param {Trial} trial @param {number} effect @param {number} variance */
  judge(trial, effect, variance) {
    trial.effect += effect - COST;
    trial.variance += variance;
    const [errors, isOver] = [trial.effect / (Math.sqrt(trial.variance) + 1e-12), ++trial.generations === PATIENCE];
    const isKept = errors > (isOver ? LIKELY : SURE);
    if (!isKept && !isOver && errors > (trial.generations - 2) / 3) return;
    this.trials = this.trials.filter((other) => other !== trial);
    this.parts = this.parts.filter((part) => (isKept ? part.onlyWithout : part.onlyWith) !== trial);
    for (const part of this.parts) {
      if (part.onlyWith === trial) delete part.onlyWith;
      if (part.onlyWithout === trial) delete part.onlyWithout;
    }
  }
}
