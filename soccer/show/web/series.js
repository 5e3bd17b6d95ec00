// What a series of games adds up to. A test holds it to contests/results.py and analysis/diagnosis.py.
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./engine.js").Summary} Summary */

const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);

/** The two games of a seed are not independent, so intervals count them as one sample. @param {number[]} values */
function pairMeans(values) {
  return Array.from({ length: values.length >> 1 }, (_, pair) => (values[2 * pair] + values[2 * pair + 1]) / 2);
}

/** @param {number[]} values @param {number} lost degrees of freedom */
function deviation(values, lost) {
  const mean = sum(values) / values.length;
  return Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - lost));
}

export class Series {
  constructor() {
    /** By game: 1 for a win and 0.5 for a draw. @type {number[]} */
    this.scores = [];
    /** Ours and theirs. @type {Record<string, number>[]} */
    this.counts = [{}, {}];
    /** Decisions by rule; the last is for no rule. @type {number[]} */
    this.fired = [];
    /** @type {number[]} */
    this.held = [];
    /** @type {{game: number, tick: number, from: number[]}[]} */
    this.conceded = [];
  }

  /** Games come in order. @param {Summary} summary */
  add({ goals, counts, firings, withBall, conceded }) {
    this.conceded.push(...conceded.map(({ tick, from }) => ({ game: this.scores.length, tick, from })));
    this.scores.push((Math.sign(goals[0] - goals[1]) + 1) / 2);
    this.counts.forEach((total, side) =>
      Object.entries(counts[side]).forEach(([name, count]) => (total[name] = (total[name] ?? 0) + count)),
    );
    this.fired = withBall.map((_, rule) => (this.fired[rule] ?? 0) + sum(firings.map((row) => row[rule])));
    this.held = withBall.map((count, rule) => (this.held[rule] ?? 0) + count);
  }

  /** The score with its 95% interval. */
  result() {
    const score = sum(this.scores) / this.scores.length;
    const padded = [...pairMeans(this.scores), 0, 0, 1, 1];
    const [middle, half] = [sum(padded) / padded.length, (world.z * deviation(padded, 0)) / Math.sqrt(padded.length)];
    return {
      score,
      low: Math.max(0, Math.min(middle - half, score)),
      high: Math.min(1, Math.max(middle + half, score)),
    };
  }

  /** The gain over another series in the games that both have played, and how far its interval reaches. @param {Series} other */
  gain(other) {
    const pairs = pairMeans(this.scores.slice(0, other.scores.length).map((score, game) => score - other.scores[game]));
    return {
      games: 2 * pairs.length,
      gain: sum(pairs) / pairs.length,
      margin: (world.z * deviation([...pairs, -0.5, 0.5], 1)) / Math.sqrt(pairs.length),
    };
  }

  /** Each rule's share of the decisions. */
  shares() {
    const all = sum(this.fired);
    return this.fired.map((count) => count / all);
  }

  /** Shares are whole percentages, and means a match count to a tenth. @param {Json} team @returns {Record<string, number>} */
  figures(team) {
    const [{ fired, held, scores }, [own, theirs]] = [this, this.counts];
    const [shooting, chasing] = ["shoot", "intercept"].map((action) =>
      [...fired.keys()].filter((rule) => team.rules[rule]?.actions.includes(action)),
    );
    const takers = held.slice(0, Math.max(0, ...shooting));
    const chases = sum(chasing.map((rule) => fired[rule] - held[rule]));
    const mean = (/** @type {number} */ total) => Math.round((10 * total) / scores.length) / 10;
    const share = (/** @type {number} */ part, /** @type {number} */ whole) => Math.round((100 * part) / (whole || 1));
    return {
      goals: mean(own.goals),
      shots: mean(own.shots),
      passes: mean(own.passes),
      conceded: mean(theirs.goals),
      their_shots: mean(theirs.shots),
      score: share(sum(scores), scores.length),
      possession: share(own.owned, own.owned + theirs.owned),
      completed: share(own.completed, own.passes),
      converted: share(own.goals, Math.max(own.shots, own.goals)),
      let_in: share(theirs.goals, Math.max(theirs.shots, theirs.goals)),
      stuck: share(held[held.length - 1], sum(held)),
      waiting: share(fired[fired.length - 1], sum(fired)),
      chasing: share(chases, sum(fired)),
      bots: world.arena.teams.size,
      pushing: world.arena.pushing ? 1 : 0,
      chases,
      shoots: sum(shooting.map((rule) => held[rule])),
      shooter: shooting[0] ?? -1,
      taker: takers.indexOf(Math.max(1, ...takers)),
    };
  }

  /** The likeliest cause of the result. @param {Json} team @returns {string} */
  diagnosis(team) {
    const found = this.figures(team);
    const applies = (/** @type {Record<string, number>[]} */ [least, most]) =>
      Object.keys(least).every((name) => found[name] >= least[name]) &&
      Object.keys(most).every((name) => found[name] <= most[name]);
    return world.causes
      .find(applies)[2]
      .replace(/\{(\w+)\}/g, (/** @type {string} */ _, /** @type {string} */ name) => found[name]);
  }
}
