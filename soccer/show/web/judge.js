// Keeps workers playing the team, and its previous version, against the opponent on the same seeds.
import { Series } from "./series.js";
import { world } from "./world.js";

/** @typedef {import("./engine.js").Program} Program */
/** @typedef {{program: Program, opponent: Program, series: Series, asked: number, early: Map<number, import("./engine.js").Summary[]>}} Trial */

export const ENOUGH = 200; // games before any verdict
const BATCH = 8; // games: few, so that an edit soon has the workers, but enough to fill the lanes from both sides
const IN_FLIGHT = 2; // batches a worker, so that none waits for a busy page
const MOST_WORKERS = 6;
const REMEMBERED = 40; // trials, so that undo has its score at once

/** The same for teams that play alike, whatever their names and notes. @param {Program} program */
export function fingerprint(program) {
  return program.map(({ entry, bytes }) => entry + bytes.join()).join();
}

export class Judge {
  /** @param {string} source of worker.js @param {() => void} onNews */
  constructor(source, onNews) {
    /** @type {Map<string, Trial>} */
    this.trials = new Map();
    /** The team's, then its previous version's. @type {Trial[]} */
    this.wanted = [];
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.workers = Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, () => {
      const worker = new Worker(address);
      /** @type {[Trial, number][]} */
      const jobs = [];
      worker.postMessage(world.engine);
      worker.onmessage = ({ data }) => {
        const [[{ series, early }, first]] = jobs.splice(0, 1);
        early.set(first, data);
        for (let next; (next = early.get(series.scores.length));) {
          early.delete(series.scores.length);
          next.forEach((summary) => series.add(summary));
        }
        this.deal();
        onNews();
      };
      return { worker, jobs };
    });
  }

  /** @param {Program[]} programs @param {Program} opponent @returns {Series[]} which fill as games come in */
  ask(programs, opponent) {
    this.wanted = programs.map((program) => {
      const key = `${fingerprint(program)} ${fingerprint(opponent)}`;
      const trial = this.trials.get(key) ?? { program, opponent, series: new Series(), asked: 0, early: new Map() };
      this.trials.delete(key);
      this.trials.set(key, trial);
      return trial;
    });
    for (const key of [...this.trials.keys()].slice(0, -REMEMBERED)) this.trials.delete(key);
    this.deal();
    return this.wanted.map(({ series }) => series);
  }

  /** The team's first ENOUGH games come before all else; after that, whichever version is behind. */
  deal() {
    for (let depth = 0; depth < IN_FLIGHT; depth++) {
      for (const { worker, jobs } of this.workers.filter(({ jobs }) => jobs.length === depth)) {
        const trial = this.wanted.reduce((first, other) =>
          first.asked >= ENOUGH && other.asked < first.asked ? other : first,
        );
        if (trial.asked >= world.games) return;
        worker.postMessage({ program: trial.program, opponent: trial.opponent, first: trial.asked, count: BATCH });
        jobs.push([trial, trial.asked]);
        trial.asked += BATCH;
      }
    }
  }
}
