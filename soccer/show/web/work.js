// What the user has made: the team with its history, the opponent, and the rungs beaten. The browser keeps it.
import { Misfit } from "./schema.js";
import { checkedTeam, readTeam } from "./team-file.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {{team: Json, off: boolean[]}} Draft `team` has all of its rules, and `off` says which are switched off */

const UNDOS = 200;
const KEPT_LETTERS = 200_000; // of history that outlives a reload: the browser's store is small, and shared

/** The team as it plays and is downloaded. @param {Draft} draft @returns {Json} */
export function playing({ team, off }) {
  return { ...team, rules: team.rules.filter((/** @type {Json} */ _, /** @type {number} */ index) => !off[index]) };
}

/** @param {Draft} draft @returns {Draft} */
function checked({ team, off }) {
  const valid = checkedTeam(team);
  return {
    team: valid,
    off: valid.rules.map((/** @type {Json} */ _, /** @type {number} */ index) => Boolean(off[index])),
  };
}

export class Work {
  /** @param {string} startText the JSON that the page came with @param {() => void} onChange @param {(text: string) => void} tell */
  constructor(startText, onChange, tell) {
    const start = JSON.parse(startText);
    this.onChange = onChange;
    this.tell = tell;
    // Pages opened from files share one store, so each keeps its work under a hash of what it came with.
    this.key = `soccer-studio:${[...startText].reduce((hash, letter) => (Math.imul(hash, 31) + letter.charCodeAt(0)) | 0, 0)}`;
    this.ladderKey = `soccer-ladder:${start.arena}`;
    this.original = this.draft = checked({ team: readTeam(start.team, "team"), off: start.off });
    this.opponent = readTeam(start.opponent, "opponent");
    /** @type {Draft[]} */
    this.past = [];
    /** @type {Draft[]} */
    this.future = [];
    /** The version before the latest change. @type {Draft | null} */
    this.previous = null;
    /** @type {string[]} */
    this.beaten = [];
    this.gesture = "";
    this.stored(() => {
      this.beaten = JSON.parse(localStorage.getItem(this.ladderKey) ?? "[]");
      const kept = JSON.parse(localStorage.getItem(this.key) ?? "null");
      if (kept) [this.draft, this.opponent, this.past] = [checked(kept.draft), checkedTeam(kept.opponent), kept.past];
    });
  }

  /** The store may be blocked, full or damaged. @param {() => void} use */
  stored(use) {
    try {
      use();
    } catch {
      this.tell("This browser cannot keep your work. Download your team before you leave.");
    }
  }

  /** End a drag, so that the next change is a step of its own, and keep the work. */
  settle() {
    this.gesture = "";
    const steps = Math.floor(KEPT_LETTERS / JSON.stringify(this.draft).length);
    const kept = { draft: this.draft, opponent: this.opponent, past: steps ? this.past.slice(-steps) : [] };
    this.stored(() => localStorage.setItem(this.key, JSON.stringify(kept)));
  }

  /**
   * Change a copy of the draft. An invalid team is refused.
   * @param {(draft: Draft) => unknown} change @param {string} [gesture] changes of one drag are one step to undo
   */
  edit(change, gesture = "") {
    const copy = structuredClone(this.draft);
    change(copy);
    try {
      const draft = checked(copy);
      if (JSON.stringify(draft) === JSON.stringify(this.draft)) return this.onChange();
      if (!gesture || gesture !== this.gesture)
        [this.past, this.previous] = [[...this.past.slice(-UNDOS), this.draft], this.draft];
      [this.draft, this.future, this.gesture] = [draft, [], gesture];
    } catch (fault) {
      if (!(fault instanceof Misfit)) throw fault;
      this.tell(`Not changed. ${fault.message}.`);
    }
    if (!gesture) this.settle();
    this.onChange();
  }

  /** Put a whole team in the draft's place, as a step that can be undone. @param {Json} team */
  open(team) {
    this.edit((draft) => Object.assign(draft, { team, off: [] }));
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push((this.previous = this.draft));
    this.draft = draft;
    this.settle();
    this.onChange();
  }

  undo() {
    this.travel(this.past, this.future);
  }

  redo() {
    this.travel(this.future, this.past);
  }

  /** @param {Json} opponent */
  face(opponent) {
    this.opponent = opponent;
    this.settle();
    this.onChange();
  }

  /** @param {string} rung */
  beat(rung) {
    this.stored(() => {
      this.beaten.push(rung);
      const all = new Set([...JSON.parse(localStorage.getItem(this.ladderKey) ?? "[]"), ...this.beaten]); // another tab may have added some
      localStorage.setItem(this.ladderKey, JSON.stringify([...all]));
    });
  }
}
