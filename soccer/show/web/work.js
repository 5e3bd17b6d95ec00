// What the user has made: the team with its history, the opponent, and the rungs beaten. The browser keeps it.
import { Misfit } from "./schema.js";
import { Store } from "./store.js";
import { checkedTeam, readTeam } from "./team-file.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {{team: Json, off: boolean[]}} Draft `team` has all of its rules, and `off` says which are switched off */

const UNDOS = 200;
const KEPT_LETTERS = 200_000; // of history that outlives a reload: the browser's store is small, and shared

/** The team as it plays and is downloaded. @param {Draft} draft @returns {Json} */
export function playing({ team, off }) {
  return { ...team, rules: team.rules.filter((/** @type {Json} */ _, /** @type {number} */ index) => !off[index]) };
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The last of a list that fit the store. @template Item @param {Item[]} items */
function latest(items) {
  let letters = 0;
  return items.slice(1 + items.findLastIndex((item) => (letters += JSON.stringify(item).length) > KEPT_LETTERS));
}

/** @param {Json} team */
function isBuiltIn(team) {
  const own = Object.hasOwn(world.teams, team.name) && checkedTeam(world.teams[team.name]);
  return own && same([own.rules, own.teams], [team.rules, team.teams]);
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
    this.store = new Store(startText, start.arena, tell);
    this.original = this.draft = checked({ team: readTeam(start.team, "team"), off: start.off });
    this.opponent = readTeam(start.opponent, "opponent");
    /** The team of whoever saved this page. @type {Draft | undefined} */
    this.sent = start.sent && checked({ team: readTeam(start.sent.team, "team"), off: start.sent.off });
    /** The opponents that came with the page, other than built-in ones. @type {Json[]} */
    this.guests = [this.opponent, ...(start.sent ? [readTeam(start.sent.opponent, "opponent")] : [])].filter(
      (team, place) => (start.sent && place === 0) || !isBuiltIn(team),
    );
    /** Teams from links, and opponents from files. @type {Json[]} */
    this.opened = [];
    /** @type {Draft[]} */
    this.past = [];
    /** @type {Draft[]} */
    this.future = [];
    /** The version before the latest change. @type {Draft | null} */
    this.previous = null;
    /** While a rule is open, the version from before it was. @type {Draft | null} */
    this.pinned = null;
    this.beaten = this.store.stars();
    this.gesture = "";
    /** The draft as the store last had it. */
    this.kept = this.draft;
    this.catchUp(true);
    this.elsewhere = this.store.others();
    for (const news of ["storage", "pageshow"])
      addEventListener(news, () => {
        this.beaten = [...new Set([...this.beaten, ...this.store.stars()])];
        if (this.catchUp()) this.onChange();
      });
  }

  /**
   * Take in what another tab has kept: tabs share the team, and each has its own opponent. If both have changed the
   * team, this tab's stands, and Undo reaches the other's.
   * @returns {boolean} whether there was anything
   */
  catchUp(withOpponent = false) {
    return this.store.read((kept) => {
      const [draft, opponent] = [checked(kept.draft), checkedTeam(kept.opponent)];
      [...(kept.opened ?? []), opponent].forEach((team) => this.remember(team));
      if (withOpponent) this.opponent = opponent;
      if (!withOpponent && same(draft, this.kept)) return;
      if (this.draft === this.kept) [this.draft, this.past, this.future, this.pinned] = [draft, kept.past, [], null];
      else this.past = [...kept.past, draft];
      this.kept = draft;
    });
  }

  /** End a drag, so that the next change is a step of its own, and keep the work. */
  settle() {
    this.gesture = "";
    this.catchUp();
    this.kept = this.draft;
    this.store.write({
      draft: this.draft,
      opponent: this.opponent,
      past: latest(this.past),
      opened: latest(this.opened),
    });
  }

  /** Until it is called again, compare each change with the team as it is now, or else with the one before. @param {boolean} isPinned */
  pin(isPinned) {
    this.pinned = isPinned ? this.draft : null;
  }

  /** Keep a team in the page's lists. @param {Json} team */
  remember(team) {
    if (!isBuiltIn(team) && ![...this.guests, ...this.opened].some((known) => same(known, team)))
      this.opened.push(team);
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
      if (same(draft, this.draft)) return this.onChange();
      if (!gesture || gesture !== this.gesture)
        [this.past, this.previous] = [[...this.past.slice(-UNDOS), this.draft], this.pinned ?? this.draft];
      [this.draft, this.future, this.gesture] = [draft, [], gesture];
    } catch (fault) {
      if (!(fault instanceof Misfit)) throw fault;
      this.tell(`Not changed: ${fault.problem}.`);
    }
    if (!gesture) this.settle();
    this.onChange();
  }

  /** Put a whole team in the draft's place, as a step that can be undone. @param {Json} team @param {boolean[]} off */
  open(team, off = []) {
    this.pin(false);
    this.edit((draft) => Object.assign(draft, { team, off }));
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.previous = this.pinned ?? this.draft;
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
    this.remember((this.opponent = opponent));
    this.settle();
    this.onChange();
  }

  /** @param {string} rung */
  beat(rung) {
    this.beaten.push(rung);
    this.store.addStar(rung);
  }
}
