// Advice that was played: small edits race on shared seeds, and the best are confirmed on fresh ones.
// It is the race of analysis/advice.py. Like a search in Python, it plays no game itself, but yields requests.
import { pairedGain, stretch, sum } from "./series.js";
import { tweaksOf, uniforms } from "./tweaks.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./engine.js").Outcome} Outcome */
/** @typedef {import("./tweaks.js").Tweak} Tweak */
/** @typedef {{team: Json, numbers: number[]}} Request */
/** @template Result @typedef {Generator<Request[], Result, Outcome[][]>} Search */
/** @typedef {Tweak & {gain: number, margin: number, games: number, fitter: number, shown?: "hint" | "edit"}} Offer `fitter` is the gain in fitness that confirmed it, and `shown` how much the pupil has asked to see */

/** @param {Outcome} outcome */
export const scoreOf = ({ margin }) => (Math.sign(margin) + 1) / 2;

/** As a run values a match: by expected goals, which vary far less than wins do. @param {Outcome} outcome */
export function fitnessOf({ margin, luck, threat }) {
  return 0.5 + (0.5 * (margin - luck)) / (Math.abs(margin - luck) + 1.5) + world.race.threat * threat;
}

export class Adviser {
  /** @param {Json} team */
  constructor(team) {
    this.team = team;
    this.tried = 0;
    this.games = 0;
    this.isDone = false;
    /** The best first. @type {Offer[]} */
    this.offers = [];
    /** By team, and then by the first game of a stretch. @type {Map<Json, Map<number, Outcome[]>>} */
    this.played = new Map();
  }

  /** @returns {Search<void>} */
  *search() {
    const { rounds, laps, games } = world.race;
    const tweaks = tweaksOf(this.team, uniforms(0));
    let first = world.games + world.race.looks.at(-1); // past the games of the score, and those that confirm
    for (const times of laps) {
      const stretches = rounds.map((/** @type {number[]} */ [, count]) =>
        stretch((first += times * count) - times * count, times * count),
      );
      for (let done = 0; done < tweaks.length && this.games < games;) {
        const heat = tweaks.slice(done, (done += rounds[0][0]));
        yield* this.confirm(yield* this.finalists(heat, stretches));
        this.tried = Math.max(this.tried, Math.min(done, tweaks.length));
      }
      if (this.offers.length) break;
    }
    this.isDone = true;
    this.played.clear();
  }

  /**
   * Each one's games so far in these stretches, after those of the unedited team.
   * @param {Tweak[]} tweaks @param {number[][]} stretches @returns {Search<Outcome[][]>}
   */
  *results(tweaks, stretches) {
    const [teams, numbers] = [[this.team, ...tweaks.map(({ team }) => team)], stretches[stretches.length - 1]];
    const fresh = teams.filter((team) => !this.played.get(team)?.has(numbers[0]));
    const outcomes = yield fresh.map((team) => ({ team, numbers }));
    fresh.forEach((team, n) =>
      this.played.set(team, (this.played.get(team) ?? new Map()).set(numbers[0], outcomes[n])),
    );
    this.games += fresh.length * numbers.length;
    return teams.map((team) => stretches.flatMap(([first]) => this.played.get(team)?.get(first) ?? []));
  }

  /**
   * Successive halving. An edit that changes no game drops out at once.
   * @param {Tweak[]} running @param {number[][]} stretches by round @returns {Search<Tweak[]>}
   */
  *finalists(running, stretches) {
    for (const [round, [size]] of world.race.rounds.entries()) {
      const results = yield* this.results((running = running.slice(0, size)), stretches.slice(0, round + 1));
      const [own, ...others] = results.map((outcomes) => sum(outcomes.map(fitnessOf)));
      const ranked = [...others.keys()].filter((n) => others[n] !== own).sort((a, b) => others[b] - others[a]);
      running = ranked.map((n) => running[n]);
    }
    return running;
  }

  /** @param {Tweak[]} running @returns {Search<void>} */
  *confirm(running) {
    const { looks, sure, hopeful, offers } = world.race;
    /** @type {number[][]} */
    const stretches = [];
    for (let look = 0; look < looks.length && running.length; look++) {
      const start = looks[look - 1] ?? 0;
      stretches.push(stretch(world.games + start, looks[look] - start));
      const [own, ...others] = (yield* this.results(running, stretches)).map((games) => games.map(fitnessOf));
      const judged = running.map((tweak, n) => ({ tweak, ...pairedGain(others[n], own) }));
      running = [];
      for (const { tweak, gain, margin } of judged.sort((a, b) => b.gain - a.gain)) {
        const rival =
          this.offers.find(({ kind, old }) => kind === tweak.kind && old === tweak.old) ?? this.offers[offers - 1];
        if (gain < (rival?.fitter ?? 0)) continue; // it would not be shown
        if (gain > sure * margin) yield* this.measure(tweak, gain);
        else if (gain > hopeful * (look + 1) * margin) running.push(tweak);
      }
    }
  }

  /** On the games of the score, which had no part in choosing it, and which will show the same gain. @param {Tweak} tweak @param {number} fitter @returns {Search<void>} */
  *measure(tweak, fitter) {
    const [own, edited] = (yield* this.results([tweak], [stretch(0, world.games)])).map((games) => games.map(scoreOf));
    const found = pairedGain(edited, own);
    if (found.gain > found.margin) this.offer({ ...tweak, ...found, fitter });
  }

  /** One of a kind for each rule, so that the offers differ. One that the pupil has looked at stays. @param {Offer} offer */
  offer(offer) {
    this.offers = [...this.offers, offer]
      .sort((a, b) => Number(!a.shown) - Number(!b.shown) || b.gain - a.gain)
      .filter((one, n, all) => all.findIndex(({ kind, old }) => kind === one.kind && old === one.old) === n)
      .slice(0, world.race.offers)
      .sort((a, b) => b.gain - a.gain);
  }
}
