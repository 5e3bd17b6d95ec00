// Keeps workers playing the team, and its previous version, against the opponent on the same seeds.
// The time that is left goes to a search.
import { Series, stretch } from "./series.js";
import { world } from "./world.js";

/** @typedef {import("./engine.js").Program} Program */
/** @typedef {{program: Program, opponent: Program, series: Series, asked: number, early: Map<number, import("./engine.js").Summary[]>}} Trial */
/** @typedef {import("./engine.js").Outcome} Outcome */
/** @typedef {{message: {program: Program, opponent: Program, numbers: number[], isSearch?: boolean}, take: (results: any[]) => void}} Job */

export const ENOUGH = 200; // games before any verdict
const BATCH = 8; // games: few, so that an edit soon has the workers, but enough to fill the lanes from both sides
const IN_FLIGHT = 2; // batches a worker, so that none waits for a busy page
const MOST_WORKERS = 32;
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
    /** A search's. @type {Job[]} */
    this.waiting = [];
    this.onNews = onNews;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    this.workers = Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, () => {
      const worker = new Worker(address);
      /** @type {Job[]} */
      const jobs = [];
      worker.postMessage(world.engine);
      worker.onmessage = ({ data }) => {
        jobs.shift()?.take(data);
        this.deal();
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

  /**
   * Play for a search. Games still waiting from an earlier call are dropped, and that call never settles.
   * @param {{program: Program, numbers: number[]}[]} requests @param {Program} opponent @returns {Promise<Outcome[][]>}
   */
  search(requests, opponent) {
    this.waiting = [];
    const played = requests.map(async ({ program, numbers }) => {
      const batches = stretch(0, Math.ceil(numbers.length / BATCH)).map((n) =>
        numbers.slice(n * BATCH, (n + 1) * BATCH),
      );
      const parts = batches.map(
        (numbers) =>
          new Promise((take) => this.waiting.push({ message: { program, opponent, numbers, isSearch: true }, take })),
      );
      return (await Promise.all(parts)).flat();
    });
    this.deal();
    return Promise.all(played);
  }

  deal() {
    for (let depth = 0; depth < IN_FLIGHT; depth++) {
      for (const { worker, jobs } of this.workers.filter(({ jobs }) => jobs.length === depth)) {
        const job = this.scoring() ?? this.waiting.shift();
        if (!job) return;
        worker.postMessage(job.message);
        jobs.push(job);
      }
    }
  }

  /** The team's first ENOUGH games come before all else; after that, whichever version is behind. @returns {Job | undefined} */
  scoring() {
    const trial = this.wanted.reduce((first, other) =>
      first.asked >= ENOUGH && other.asked < first.asked ? other : first,
    );
    const { program, opponent, series, early, asked } = trial;
    if (asked >= world.games) return;
    trial.asked += BATCH;
    const take = (/** @type {import("./engine.js").Summary[]} */ summaries) => {
      early.set(asked, summaries);
      for (let next; (next = early.get(series.scores.length));) {
        early.delete(series.scores.length);
        next.forEach((summary) => series.add(summary));
      }
      this.onNews();
    };
    return { message: { program, opponent, numbers: stretch(asked, BATCH) }, take };
  }
}
