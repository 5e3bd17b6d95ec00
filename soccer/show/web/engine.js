// Plays matches on the game that soccer/exports/web.py generates. It holds no law of the game: it only calls the
// kernels in turn, and reads their records. Four matches are played at once, one in each lane of a vector.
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
 * @property {Goal[]} scored
 * @property {Goal[]} conceded
 */

/** @typedef {{margin: number, luck: number, threat: number}} Outcome the first team's less the other's */

const PAGE = 65536;
const SCRATCH = 4096; // bytes of memory for each side's program

/** @param {string} text */
function decoded(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** MurmurHash3's last step, which takes no two words to the same. @param {number} word */
export function mixed(word) {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** @param {Json} data from `engine_data` */
export async function loadEngine(data) {
  const { instance } = await WebAssembly.instantiate(decoded(data.module));
  return new Engine(data, instance.exports);
}

/**
 * The addresses of a record's parts, counted in 32-bit words. A number's lanes are in a row, and this is the first's.
 * Arrays hold only their first `most` items.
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

  /** The two words of a game's seed. Past the series that Python gave, they are hashed from its first. @param {number} number */
  seed(number) {
    const first = number - (number % 2);
    return [0, 1].map((word) => this.seeds[first + word] ?? mixed(this.seeds[word] + first));
  }

  /**
   * Play games of the series, one in each lane and all from one side, and call `watch` at each decision and at full time.
   * @param {Program} program @param {Program} opponent @param {number[]} numbers @param {number} alsoWanted
   * @param {(tick: number, isOver: boolean) => void} [watch] without it, only what an Outcome needs is counted
   */
  run(program, opponent, numbers, alsoWanted, watch) {
    const [{ kernels, game }, { lanes }] = [this, this.data];
    const seated = numbers[0] % 2 ? [opponent[0], program[1]] : [program[0], opponent[1]];
    let end = game.address + this.data.layouts.game.size;
    const places = seated.map(({ bytes }) => [end, (end += SCRATCH), (end += 16 * Math.ceil(bytes.length / 16))]);
    kernels.memory.grow(Math.max(0, Math.ceil((end - kernels.memory.buffer.byteLength) / PAGE)));
    const memory = new Uint8Array(kernels.memory.buffer).fill(0, game.address, end);
    const ints = (this.ints = new Int32Array(memory.buffer));
    this.floats = new Float32Array(memory.buffer);
    memory.set(this.fresh, game.address);
    if (!watch) memory[game.address + this.data.layouts.game.fields.counting.at] = 0;
    for (let lane = 0; lane < lanes; lane++) {
      const number = numbers[lane] ?? numbers[0]; // a spare lane asks for no work of its own
      [ints[game.seed.low + lane], ints[game.seed.high + lane]] = this.seed(number);
    }
    const deciders = seated.map(({ entry, bytes, wanted }, index) => {
      const [side, [scratch, parameters]] = [game.play.sides[index], places[index]];
      memory.set(bytes, parameters);
      ints[side.wanted] = wanted | alsoWanted;
      return () => {
        ints.fill(-1, side.playing, side.playing + lanes);
        kernels[entry](parameters, scratch, side.address, 0);
      };
    });
    for (let tick = 0, ticks = ints[game.params.ticks]; tick <= ticks; tick++) {
      kernels.advance(game.address);
      if (tick < ticks) deciders.forEach((decide) => decide());
      watch?.(tick, tick === ticks);
    }
  }

  /** @param {number} tick @param {number} lane @returns {MatchEvent[]} */
  events(tick, lane) {
    const [{ log }, { ints }] = [this.game.play, this];
    return log.events.slice(0, ints[log.count + lane]).map((/** @type {Json} */ event) => ({
      tick,
      kind: this.data.words.events[ints[event.kind + lane]],
      side: ints[event.side + lane],
      role: ints[event.role + lane],
    }));
  }

  /**
   * These games of the series. A multiple of eight in a row fills all lanes.
   * @param {Program} program @param {Program} opponent @param {number[]} numbers @returns {Summary[]}
   */
  play(program, opponent, numbers) {
    return this.inLanes(numbers, (group, side) => {
      const tallies = group.map((_, lane) => this.tally(side, program[side].rules, lane));
      this.run(program, opponent, group, 0, (tick, isOver) => {
        for (const { watch } of tallies) watch(tick, isOver);
      });
      return tallies.map(({ summary }) => summary());
    });
  }

  /** The same games, for a search. @param {Program} program @param {Program} opponent @param {number[]} numbers @returns {Outcome[]} */
  outcomes(program, opponent, numbers) {
    return this.inLanes(numbers, (group, side) => {
      this.run(program, opponent, group, 0);
      const [own, theirs] = [this.game.counts[side], this.game.counts[1 - side]];
      return group.map((_, lane) => {
        const lead = (/** @type {Int32Array | Float32Array} */ words, /** @type {string} */ name) =>
          words[own[name] + lane] - words[theirs[name] + lane];
        return {
          margin: lead(this.ints, "goals"),
          luck: lead(this.floats, "luck"),
          threat: lead(this.floats, "threat"),
        };
      });
    });
  }

  /** @template Result @param {number[]} numbers @param {(group: number[], side: number) => Result[]} play @returns {Result[]} */
  inLanes(numbers, play) {
    const results = new Map();
    for (const side of [0, 1]) {
      for (const waiting = numbers.filter((number) => number % 2 === side); waiting.length;) {
        const group = waiting.splice(0, this.data.lanes);
        play(group, side).forEach((result, lane) => results.set(group[lane], result));
      }
    }
    return numbers.map((number) => results.get(number));
  }

  /** What follows one lane's match, and then sums it up. @param {number} side @param {number} rules @param {number} lane */
  tally(side, rules, lane) {
    const [{ play, counts }, size, facing] = [this.game, this.data.sizes[side], 1 - 2 * side];
    const firings = Array.from({ length: size }, () => Array(rules + 1).fill(0));
    const orders = Int32Array.from(firings, (_, role) => play.sides[side].orders[role].rule + lane);
    const [holding, ballX, ballY, logged] = [play.ball.holder, play.ball.x, play.ball.y, play.log.count];
    /** @type {Goal[][]} */
    const goals = [[], []];
    let [x, y] = [0, 0]; // where the ball was last held
    const watch = (/** @type {number} */ tick, /** @type {boolean} */ isOver) => {
      const { ints, floats } = this;
      const holder = ints[holding + lane];
      for (let role = 0; role < size && !isOver; role++) {
        const fired = ints[orders[role]];
        firings[role][fired < 0 ? rules : fired]++;
      }
      for (const event of ints[logged + lane] ? this.events(tick, lane) : []) {
        if (event.kind === "goal")
          goals[Number(event.side !== side)].push({ tick, role: event.role, from: [x * facing, y * facing] });
      }
      const wing = (ints[play.kick_off.mirrored + lane] >> side) & 1 ? -1 : 1;
      if (holder >= 0) [x, y] = [wing * floats[ballX + lane], floats[ballY + lane]];
    };
    /** @returns {Summary} */
    const summary = () => {
      const fields = Object.entries(this.data.layouts.game.fields.counts.items.fields);
      const [own, theirs] = [side, 1 - side].map((index) =>
        Object.fromEntries(
          fields.map(([name, { type }]) => [
            name,
            (type === "f" ? this.floats : this.ints)[counts[index][name] + lane],
          ]),
        ),
      );
      const [scored, conceded] = goals;
      return { goals: [own.goals, theirs.goals], counts: [own, theirs], firings, scored, conceded };
    };
    return { watch, summary };
  }

  /** A reading, by rule slot. @param {Json} reading its addresses @param {(word: number) => number} at @returns {number[]} */
  slots(reading, at) {
    const { words } = this.data;
    return words.slots.map((/** @type {string} */ sense, /** @type {number} */ slot) => {
      const [flag, gauge, thing] = [words.flags, words.gauges, words.obstacles].map((names) => names.indexOf(sense));
      if (flag >= 0) return (at(reading.truths) >> flag) & 1;
      if (thing < 0) return at(gauge >= 0 ? reading.gauges[gauge] : reading.role);
      const distance = at(reading.distance[thing]);
      return slot < words.directions ? distance : distance ? at(reading.direction[thing]) : words.unseen;
    });
  }

  /** @param {Program} program @param {Program} opponent @param {number} number */
  record(program, opponent, number) {
    const [{ play }, { lineUp }, { lanes }] = [this.game, this, this.data];
    const [first, size] = [play.address >> 2, this.data.layouts.game.fields.play.size >> 2];
    const kept = (/** @type {number} */ word) => (word - first) / lanes; // a tape has only the first lane
    /** @type {Int32Array[]} */
    const tape = [];
    /** @type {MatchEvent[]} */
    const events = [];
    this.run(program, opponent, [number], this.data.words.allSenses, (tick) => {
      const [words, { ints }] = [new Int32Array(size / lanes), this];
      for (let word = 0; word < words.length; word++) words[word] = ints[first + word * lanes];
      tape.push(words);
      events.push(...this.events(tick, 0));
    });
    const frames = tape.map((words) => new Float32Array(words.buffer));
    const bots = play.bots.slice(0, lineUp.length);
    const column = (/** @type {number} */ word) => tape.map((words) => words[kept(word)]);
    const place = (/** @type {Float32Array} */ frame, /** @type {Json} */ thing) => [
      frame[kept(thing.x)],
      frame[kept(thing.y)],
    ];
    const heading = (/** @type {Float32Array} */ frame, /** @type {Json} */ bot) =>
      ((Math.atan2(frame[kept(bot.heading_x)], frame[kept(bot.heading_y)]) * 180) / Math.PI + 360) % 360;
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
      receiver: column(play.ball.receiver),
      chance: column(play.ball.chance),
      lastSide: column(play.ball.last_side),
      mirrored: column(play.kick_off.mirrored),
      rule: (/** @type {number} */ tick, /** @type {number} */ bot) =>
        tape[tick][kept(play.sides[lineUp[bot][0]].orders[lineUp[bot][1]].rule)],
      reading: (/** @type {number} */ tick, /** @type {number} */ bot) =>
        this.slots(play.sides[lineUp[bot][0]].readings[lineUp[bot][1]], (word) => tape[tick][kept(word)]),
    };
  }
}
