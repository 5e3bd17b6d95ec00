// The formation: where the spots put each bot for a place of the ball, with handles to drag them and it.
import { cases, stands, testsOf } from "./cases.js";
import { h } from "./dom.js";
import { listed, metres, spotPlace } from "./places.js";
import { mappedRole } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */

const NUDGE = 0.02; // of the pitch, for an arrow key
const FAN = 0.075; // of the pitch's length: how far from a spot its bots are drawn, when several share it
const GRID = 200; // places along a side of the pitch
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const within = (/** @type {number} */ value, /** @type {number} */ bound) => Math.max(-bound, Math.min(bound, value));

/** The same for rules that differ only in who stands where. @param {Json} rule */
const situation = ({ role, spot, note, frozen, ...rest }) => JSON.stringify(rest);

/** As a rule's `role` has them. @param {Json} team @param {number[]} roles */
function named(team, roles) {
  const names = roles.map((role) => team.roles?.[role] ?? role);
  return names.length > 1 ? names : names[0];
}

/** Give each bot of a larger side a role of its own, which plays as the one that it shared. @param {Json} team @param {number} size */
function widen(team, size) {
  const played = Array.from({ length: size }, (_, bot) => mappedRole(bot, size, team.team_size));
  const followed = team.rules.map((/** @type {Json} */ rule) => testsOf(rule, team).roles);
  const names = played.map((role) => team.roles?.[role]);
  team.team_size = size;
  team.roles &&= names.map((name, bot) => (!name ? `bot ${bot}` : names.indexOf(name) < bot ? `${name} ${bot}` : name));
  followed.forEach((/** @type {number[] | null} */ roles, /** @type {number} */ index) => {
    if (roles)
      team.rules[index].role = named(
        team,
        [...played.keys()].filter((bot) => roles.includes(played[bot])),
      );
  });
}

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
    /** @type {Json | undefined} */
    const shown = open === undefined ? undefined : team.rules[open];
    return team.rules.findIndex((/** @type {Json} */ rule, /** @type {number} */ index) =>
      shown?.spot && isFor(shown)
        ? index === open || (!off[index] && rule.spot && isFor(rule) && situation(rule) === situation(shown))
        : !off[index] && isFor(rule) && stands(rule, team) && testsOf(rule, team).ranges.every(allows),
    );
  }

  /** For each bot, those that stand on its spot by the same rule, itself included. @returns {number[][]} */
  groups() {
    const rules = Array.from({ length: world.engine.sizes[0] }, (_, bot) => this.ruleOf(bot));
    return rules.map((own, bot) => (own < 0 ? [bot] : [...rules.keys()].filter((other) => rules[other] === own)));
  }

  /** Bots without a spot stay where they kick off, and those that share one stand round it. @param {number[][]} kickOff */
  pose(kickOff) {
    const bots = [...kickOff];
    this.groups().forEach((group, bot) => {
      const spot = this.studio.work.draft.team.rules[this.ruleOf(bot)]?.spot;
      if (!spot) return;
      const [far, angle] = [
        group.length > 1 ? FAN * this.sizes[1] : 0,
        (2 * Math.PI * group.indexOf(bot)) / group.length,
      ];
      const away = [-far * Math.cos(angle), far * Math.sin(angle)];
      bots[bot] = spotPlace(spot, this.ball).map((at, axis) => within(at + away[axis], this.sizes[axis] / 2));
    });
    return { ball: this.ball, bots };
  }

  hint() {
    const shared = this.groups().find((group) => group.length > 1);
    if (shared)
      return `Bots ${listed(shared.map(String))} share one spot, and are drawn round it. Drag one to give it a spot of its own.`;
    const keeper = world.arena.keeper ? " Only bot 0 has a keeper's reach." : "";
    return `Drag a blue bot to give it a spot. Drag the ball to see them follow it.${keeper} Marking and covering show only in a match.`;
  }

  /**
   * Only this bot moves. One that shares a spot gets its own copy of that rule. One without a spot gets a rule with
   * one, ahead of the first that it would follow without the ball.
   * @param {number} bot @param {number[]} place
   */
  moveBot(bot, place) {
    const [{ studio }, size, own] = [this, world.engine.sizes[0], this.ruleOf(bot)];
    const [isShared, before] = [this.groups()[bot].length > 1, studio.work.draft.team];
    const takes = (/** @type {Json} */ rule) =>
      (testsOf(rule, before).roles?.includes(this.role(bot)) ?? true) &&
      cases(rule, before).some(({ holds }) => !holds);
    const index = own < 0 ? [...before.rules.map(takes), true].indexOf(true) : own;
    if (studio.open?.index !== index) studio.select({ index, key: "" });
    studio.work.edit(({ team, off }) => {
      if ([bot - 1, bot + 1].some((other) => other >= 0 && other < size && this.role(other) === this.role(bot)))
        widen(team, size);
      const role = mappedRole(bot, size, team.team_size);
      if (own < 0 || isShared) {
        const rule = isShared
          ? structuredClone(team.rules[own])
          : { nearest_to_ball: false, actions: ["change_dir"], spot: { follow_along: 0.5, follow_across: 0.3 } };
        const others = isShared && testsOf(rule, team).roles?.filter((other) => other !== role);
        if (others) team.rules[own].role = named(team, others);
        team.rules.splice(index, 0, { ...rule, role: named(team, [role]) });
        off.splice(index, 0, isShared && off[own]);
      }
      const { spot } = team.rules[index];
      ["across", "along"].forEach((key, axis) => {
        const share = (place[axis] - (spot[`follow_${key}`] ?? 0) * this.ball[axis]) / this.sizes[axis];
        spot[key] = within(Math.round(GRID * share) / GRID, world.vocabulary.spotBounds[key]) || null;
      });
    }, `bot ${bot}`);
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
