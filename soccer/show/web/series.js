// What a series of games adds up to. A test holds it to contests/results.py and analysis/diagnosis.py.
import { world } from "./world.js";

/** @typedef {import("./engine.js").Summary} Summary */

export const sum = (/** @type {number[]} */ values) => values.reduce((total, value) => total + value, 0);

/** The two games of a seed are not independent, so intervals count them as one sample. @param {number[]} values */
function pairMeans(values) {
  return Array.from({ length: values.length >> 1 }, (_, pair) => (values[2 * pair] + values[2 * pair + 1]) / 2);
}

/** @param {number[]} values @param {number} lost degrees of freedom */
function deviation(values, lost) {
  const mean = sum(values) / values.length;
  return Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - lost));
}

/** @param {number} first @param {number} count */
export function stretch(first, count) {
  return Array.from({ length: count }, (_, n) => first + n);
}

/** The mean gain in the games that both have played, and how far its interval reaches. @param {number[]} values @param {number[]} others */
export function pairedGain(values, others) {
  const pairs = pairMeans(values.slice(0, others.length).map((value, game) => value - others[game]));
  return {
    games: 2 * pairs.length,
    gain: sum(pairs) / pairs.length,
    margin: (world.z * deviation([...pairs, -0.5, 0.5], 1)) / Math.sqrt(pairs.length),
  };
}

export class Series {
  constructor() {
    /** By game: 1 for a win and 0.5 for a draw. @type {number[]} */
    this.scores = [];
    /** Ours and theirs. @type {Record<string, number>[]} */
    this.counts = [{}, {}];
    /** Decisions by rule; the last is for no rule. @type {number[]} */
    this.fired = [];
    /** Goals for us and for them that the other side put in. */
    this.ownGoals = [0, 0];
    /** @type {{game: number, tick: number, from: number[]}[]} */
    this.conceded = [];
  }

  /** Games come in order. @param {Summary} summary */
  add({ goals, counts, firings, scored, conceded }) {
    this.conceded.push(...conceded.map(({ tick, from }) => ({ game: this.scores.length, tick, from })));
    this.scores.push((Math.sign(goals[0] - goals[1]) + 1) / 2);
    this.counts.forEach((total, side) =>
      Object.entries(counts[side]).forEach(([name, count]) => (total[name] = (total[name] ?? 0) + count)),
    );
    this.fired = firings[0].map((_, rule) => (this.fired[rule] ?? 0) + sum(firings.map((row) => row[rule])));
    [scored, conceded].forEach((own, side) => (this.ownGoals[side] += own.filter(({ role }) => role < 0).length));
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

  /** @param {Series} other */
  gain(other) {
    return pairedGain(this.scores, other.scores);
  }

  /** Each rule's share of the decisions. */
  shares() {
    const all = sum(this.fired);
    return this.fired.map((count) => count / all);
  }

  /** What was counted, in words. */
  diagnosis() {
    const [own, theirs] = this.counts;
    const counted = (/** @type {number} */ count, /** @type {string} */ noun) =>
      `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
    const [ours, others] = [own, theirs].map(({ shots, goals }, side) => {
      const gifts = this.ownGoals[side]
        ? ` (${counted(this.ownGoals[side], "own goal")} by ${side ? "you" : "them"})`
        : "";
      return `${counted(shots, "shot")} and got ${counted(goals, "goal")}${gifts}`;
    });
    return `In ${counted(this.scores.length, "game")} you took ${ours}. They took ${others}.`;
  }
}
