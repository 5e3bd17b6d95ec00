// Plays matches on the game that soccer/exports/web.py generates. It holds no law of the game: it only calls the
// kernels in turn, and reads their records.
import { seat } from "./table.js";

/** @typedef {import("./table.js").Layout} Layout */
/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./table.js").Seated[]} Program by side */
/** @typedef {{tick: number, kind: string, side: number, role: number}} MatchEvent */
/** @typedef {{tick: number, role: number, from: number[]}} Goal */
/**
 * @typedef {object} Summary from the first team's view
 * @property {number[]} goals
 * @property {Record<string, number>[]} counts
 * @property {number[][]} firings by role and rule; the last is for no rule
 * @property {number[]} withBall
 * @property {Goal[]} scored
 * @property {Goal[]} conceded
 */

const PAGE = 65536;
const SCRATCH = 4096; // bytes of memory for each side's program

/** @param {string} text */
function decoded(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** @param {Json} data from `engine_data` */
export async function loadEngine(data) {
  const { instance } = await WebAssembly.instantiate(decoded(data.module));
  return new Engine(data, instance.exports);
}

/**
 * The addresses of a record's parts, counted in 32-bit words. Arrays hold only their first `most` items.
 * @param {Layout} layout @param {number} at @param {number} most @returns {any}
 */
function addresses(layout, at, most) {
  const { items, fields } = layout;
  if (items)
    return Array.from({ length: Math.min(layout.size / items.size, most) }, (_, n) =>
      addresses(items, at + n * items.size, most),
    );
  if (!fields) return at >> 2;
  const parts = Object.entries(fields).map(([name, field]) => [name, addresses(field, at + field.at, most)]);
  return { ...Object.fromEntries(parts), address: at };
}

export class Engine {
  /** @param {Json} data @param {any} kernels */
  constructor(data, kernels) {
    this.data = data;
    this.kernels = kernels;
    this.fresh = decoded(data.game);
    this.seeds = new Int32Array(decoded(data.seeds).buffer);
    /** @type {number[][]} */
    this.lineUp = data.sizes.flatMap((/** @type {number} */ size, /** @type {number} */ side) =>
      Array.from({ length: size }, (_, role) => [side, role]),
    );
    this.game = addresses(data.layouts.game, kernels.memory.buffer.byteLength, Math.max(this.lineUp.length, 8));
    this.ints = new Int32Array();
    this.floats = new Float32Array();
  }

  /** @param {Json} team @returns {Program} */
  compile(team) {
    return this.data.sizes.map((/** @type {number} */ size) => seat(team, size, this.data));
  }

  /**
   * Play a game of the series, and call `watch` at each decision and at full time.
   * @param {Program} program @param {Program} opponent @param {number} number @param {number} alsoWanted
   * @param {(tick: number, isOver: boolean) => void} watch
   */
  run(program, opponent, number, alsoWanted, watch) {
    const { kernels, game } = this;
    const seated = number % 2 ? [opponent[0], program[1]] : [program[0], opponent[1]];
    let end = game.address + this.data.layouts.game.size;
    const places = seated.map(({ bytes }) => [end, (end += SCRATCH), (end += 8 * Math.ceil(bytes.length / 8))]);
    kernels.memory.grow(Math.max(0, Math.ceil((end - kernels.memory.buffer.byteLength) / PAGE)));
    const memory = new Uint8Array(kernels.memory.buffer).fill(0, game.address, end);
    const ints = (this.ints = new Int32Array(memory.buffer));
    this.floats = new Float32Array(memory.buffer);
    memory.set(this.fresh, game.address);
    [ints[game.seed.low], ints[game.seed.high]] = this.seeds.subarray(number - (number % 2));
    const deciders = seated.map(({ entry, bytes, wanted }, index) => {
      const [side, [scratch, parameters]] = [game.play.sides[index], places[index]];
      memory.set(bytes, parameters);
      [ints[side.wanted], ints[side.playing]] = [wanted | alsoWanted, 1];
      return () => {
        ints[side.playing] = 1;
        kernels[entry](parameters, scratch, side.address, 0);
      };
    });
    for (let tick = 0, ticks = ints[game.params.ticks]; tick <= ticks; tick++) {
      kernels.advance(game.address);
      if (tick < ticks) deciders.forEach((decide) => decide());
      watch(tick, tick === ticks);
    }
  }

  /** @param {number} tick @returns {MatchEvent[]} */
  events(tick) {
    const [{ log }, { ints }] = [this.game.play, this];
    return log.events.slice(0, ints[log.count]).map((/** @type {Json} */ event) => ({
      tick,
      kind: this.data.words.events[ints[event.kind]],
      side: ints[event.side],
      role: ints[event.role],
    }));
  }

  /** @param {Program} program @param {Program} opponent @param {number} number @returns {Summary} */
  play(program, opponent, number) {
    const [{ play, counts }, side] = [this.game, number % 2];
    const [size, rules, facing] = [this.data.sizes[side], program[side].rules, 1 - 2 * side];
    const [withBall, ...firings] = Array.from({ length: size + 1 }, () => Array(rules + 1).fill(0));
    /** @type {Goal[][]} */
    const goals = [[], []];
    let [x, y] = [0, 0]; // where the ball was last held
    this.run(program, opponent, number, 0, (tick, isOver) => {
      const { ints, floats } = this;
      const holder = ints[play.ball.holder];
      for (let role = 0; role < size && !isOver; role++) {
        const fired = ints[play.sides[side].orders[role].rule];
        firings[role][fired < 0 ? rules : fired]++;
        if (holder === role + side * this.data.sizes[0]) withBall[fired < 0 ? rules : fired]++;
      }
      for (const event of ints[play.log.count] ? this.events(tick) : []) {
        if (event.kind === "goal")
          goals[Number(event.side !== side)].push({ tick, role: event.role, from: [x * facing, y * facing] });
      }
      if (holder >= 0) [x, y] = [floats[play.ball.x], floats[play.ball.y]];
    });
    const fields = Object.entries(this.data.layouts.game.fields.counts.items.fields);
    const [own, theirs] = [side, 1 - side].map((index) =>
      Object.fromEntries(
        fields.map(([name, { type }]) => [name, (type === "f" ? this.floats : this.ints)[counts[index][name]]]),
      ),
    );
    return {
      goals: [own.goals, theirs.goals],
      counts: [own, theirs],
      firings,
      withBall,
      scored: goals[0],
      conceded: goals[1],
    };
  }

  /** A reading, by rule slot. @param {Json} reading its addresses @returns {number[]} */
  slots(reading) {
    const [{ words }, { ints }] = [this.data, this];
    return words.slots.map((/** @type {string} */ sense, /** @type {number} */ slot) => {
      const [flag, gauge, thing] = [words.flags, words.gauges, words.obstacles].map((names) => names.indexOf(sense));
      if (flag >= 0) return (ints[reading.truths] >> flag) & 1;
      if (thing < 0) return ints[gauge >= 0 ? reading.gauges[gauge] : reading.role];
      const distance = ints[reading.distance[thing]];
      return slot < words.directions ? distance : distance ? ints[reading.direction[thing]] : words.unseen;
    });
  }

  /** @param {Program} program @param {Program} opponent @param {number} number */
  record(program, opponent, number) {
    const [{ play }, { lineUp }] = [this.game, this];
    const [first, size] = [play.address >> 2, this.data.layouts.game.fields.play.size >> 2];
    /** @type {Int32Array[]} */
    const tape = [];
    /** @type {MatchEvent[]} */
    const events = [];
    this.run(program, opponent, number, this.data.words.allSenses, (tick) => {
      tape.push(this.ints.slice(first, first + size));
      events.push(...this.events(tick));
    });
    const frames = tape.map((words) => new Float32Array(words.buffer));
    const bots = play.bots.slice(0, lineUp.length);
    const column = (/** @type {number} */ word) => tape.map((words) => words[word - first]);
    const place = (/** @type {Float32Array} */ frame, /** @type {Json} */ thing) => [
      frame[thing.x - first],
      frame[thing.y - first],
    ];
    const heading = (/** @type {Float32Array} */ frame, /** @type {Json} */ bot) =>
      ((Math.atan2(frame[bot.heading_x - first], frame[bot.heading_y - first]) * 180) / Math.PI + 360) % 360;
    return {
      names: ["home", "away"],
      side: number % 2,
      ticks: tape.length - 1,
      lineUp,
      events,
      ball: frames.map((frame) => place(frame, play.ball)),
      bots: frames.map((frame) => bots.map((/** @type {Json} */ bot) => place(frame, bot))),
      headings: this.data.wheeled
        ? frames.map((frame) => bots.map((/** @type {Json} */ bot) => heading(frame, bot)))
        : null,
      holder: column(play.ball.holder),
      kept: column(play.ball.kept),
      lastSide: column(play.ball.last_side),
      mirrored: column(play.kick_off.mirrored),
      rule: (/** @type {number} */ tick, /** @type {number} */ bot) =>
        tape[tick][play.sides[lineUp[bot][0]].orders[lineUp[bot][1]].rule - first],
      reading: (/** @type {number} */ tick, /** @type {number} */ bot) => {
        this.ints.set(tape[tick], first);
        return this.slots(play.sides[lineUp[bot][0]].readings[lineUp[bot][1]]);
      },
    };
  }
}
