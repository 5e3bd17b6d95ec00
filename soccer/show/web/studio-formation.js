// The formation: where the spots put each bot for a place of the ball, with handles to drag them and it.
import { cases, stands, testsOf } from "./cases.js";
import { h } from "./dom.js";
import { metres, spotPlace } from "./places.js";
import { mappedRole } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */

const NUDGE = 0.02; // of the pitch, for an arrow key
const GRID = 200; // places along a side of the pitch
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const within = (/** @type {number} */ value, /** @type {number} */ bound) => Math.max(-bound, Math.min(bound, value));

export class Formation {
  /** @param {Studio} studio */
  constructor(studio) {
    this.studio = studio;
    this.ball = [0, 0];
    this.attacking = false;
    this.sizes = [world.arena.pitch.width, world.arena.pitch.length];
  }

  /** @param {number} bot */
  role(bot) {
    return mappedRole(bot, world.engine.sizes[0], this.studio.team.team_size);
  }

  /** The rule whose spot a bot stands on: the open one, or else the first that the ball allows. @param {number} bot @returns {number} */
  ruleOf(bot) {
    const [{ team, off }, open] = [this.studio.work.draft, this.studio.open?.index];
    /** @type {Record<string, number>} */
    const known = {
      team_ball: Number(this.attacking),
      ball_across: Math.round((100 * this.ball[0]) / this.sizes[0]),
      ball_along: Math.round((100 * this.ball[1]) / this.sizes[1]),
    };
    const isFor = (/** @type {Json} */ rule) => testsOf(rule, team).roles?.includes(this.role(bot)) ?? true;
    const allows = (/** @type {number[]} */ [slot, low, high]) =>
      [known[world.engine.words.slots[slot]]].every((value) => !(value < low || value > high));
    if (open !== undefined && team.rules[open]?.spot && isFor(team.rules[open])) return open;
    return team.rules.findIndex(
      (/** @type {Json} */ rule, /** @type {number} */ index) =>
        !off[index] && isFor(rule) && stands(rule, team) && testsOf(rule, team).ranges.every(allows),
    );
  }

  /** Bots without a spot stay where they kick off. @param {number[][]} kickOff */
  pose(kickOff) {
    const spots = kickOff.map(
      (_, bot) => bot < world.engine.sizes[0] && this.studio.work.draft.team.rules[this.ruleOf(bot)]?.spot,
    );
    return { ball: this.ball, bots: spots.map((spot, bot) => (spot ? spotPlace(spot, this.ball) : kickOff[bot])) };
  }

  /** A bot without a spot gets a rule with one, ahead of the first that it would follow without the ball. @param {number} bot @param {number[]} place */
  moveBot(bot, place) {
    const [{ studio }, role] = [this, this.role(bot)];
    let index = this.ruleOf(bot);
    studio.work.edit(({ team, off }) => {
      if (index < 0) {
        const takes = (/** @type {Json} */ rule) =>
          (testsOf(rule, team).roles?.includes(role) ?? true) && cases(rule, team).some(({ holds }) => !holds);
        index = [...team.rules.map(takes), true].indexOf(true);
        team.rules.splice(index, 0, {
          role: team.roles?.[role] ?? role,
          nearest_to_ball: false,
          actions: ["change_dir"],
          spot: { follow_along: 0.5, follow_across: 0.3 },
        });
        off.splice(index, 0, false);
      }
      const { spot } = team.rules[index];
      ["across", "along"].forEach((key, axis) => {
        const share = (place[axis] - (spot[`follow_${key}`] ?? 0) * this.ball[axis]) / this.sizes[axis];
        spot[key] = within(Math.round(GRID * share) / GRID, world.vocabulary.spotBounds[key]) || null;
      });
    }, `bot ${bot}`);
    if (studio.open?.index !== index) studio.select({ index, key: "" });
  }

  /** @param {number[][]} places of the bots */
  handles(places) {
    const moveBall = (/** @type {number[]} */ place) => {
      this.ball = place.map((value, axis) => within(value, this.sizes[axis] / 2));
      this.studio.refresh();
    };
    const bots = places.slice(0, world.engine.sizes[0]).map((place, bot) => {
      const name = this.studio.names[this.role(bot)];
      return this.handle(name, this.ruleOf(bot) < 0 ? "free" : "placed", place, (to) => this.moveBot(bot, to));
    });
    return [...bots, this.handle("Ball", "ball", this.ball, moveBall)];
  }

  /** @param {string} name @param {string} kind @param {number[]} place @param {(place: number[]) => void} move */
  handle(name, kind, place, move) {
    const [{ player }, [left, top, width, height]] = [this.studio.stage, world.pitch.view];
    const [x, y] = player.toScreen(place[0], place[1]);
    const settle = () => this.studio.work.settle();
    const props = {
      type: "button",
      style: `left: ${(100 * (x - left)) / width}%; top: ${(100 * (y - top)) / height}%`,
      "aria-label": `${name}, ${metres(place[1], 2)} forward and ${metres(place[0], 2)} to the right. Drag, or use the arrow keys.`,
      onpointerdown: (/** @type {any} */ event) => event.currentTarget.setPointerCapture(event.pointerId),
      onpointermove: (/** @type {any} */ event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && move(player.toPitch(event.clientX, event.clientY)),
      onlostpointercapture: settle,
      onkeyup: settle,
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (!(event.key in ARROWS)) return;
        event.preventDefault();
        move(place.map((value, axis) => value + ARROWS[event.key][axis] * NUDGE * this.sizes[axis]));
      },
    };
    return h(`button.handle.${kind}`, props, h("span", {}, name));
  }
}
