// Why each rule did or did not fire. A test holds these to `verdicts` in teams/rules/text/wording.py.
import { furthest, possible, testsOf } from "./cases.js";
import { bearing, gaugeClauses, howFar, listed, metres, whichWay } from "./places.js";
import { NO_BALL } from "./sentence.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */

/** @param {Json} team @param {number[]} reading by slot @param {number} role as the rules number it @param {number} fired @returns {string[]} */
export function verdicts(team, reading, role, fired) {
  const { slots, directions, obstacles, unseen } = world.engine.words;
  const values = [...reading];
  for (const sense of obstacles.filter(
    (/** @type {string} */ sense) => reading[slots.indexOf(sense)] > furthest(sense, team),
  )) {
    [values[slots.indexOf(sense)], values[slots.indexOf(sense, directions)]] = [0, unseen];
  }
  return team.rules.map((/** @type {Json} */ rule, /** @type {number} */ index) => {
    if (index === fired) return "fired";
    const ties = () => cost(rule, team, values) === cost(team.rules[fired], team, values);
    return objection(rule, team, values, role) ?? `fits, but rule ${fired} ${ties() ? "comes first" : "fits better"}`;
  });
}

/** @param {Json} rule @param {Json} team @param {number[]} values */
function cost(rule, team, values) {
  const { directions, unseen } = world.engine.words;
  return testsOf(rule, team).points.reduce((total, [slot, point]) => {
    const apart = Math.abs(point - values[slot]);
    if (slot < directions) return total + (!point !== !values[slot] ? 100 : Math.min(100, 2 * apart)) - 25;
    return values[slot] === unseen ? total : total + Math.floor((Math.min(apart, 360 - apart) * 100) / 180) - 25;
  }, 0);
}

/** The most telling reason that a rule is not eligible. @param {Json} rule @param {Json} team @param {number[]} values @param {number} role @returns {string | undefined} */
function objection(rule, team, values, role) {
  const [{ slots, directions, unseen }, { flags, gauges, sightings }] = [world.engine.words, world.vocabulary];
  const [{ roles, ranges }, ball] = [testsOf(rule, team), slots.indexOf("ball")];
  const holds = values[ball] === 0;
  if (roles && !roles.includes(role))
    return `it is for ${listed([...new Set(roles)].sort((a, b) => a - b).map((other) => team.roles?.[other] ?? `bot ${other}`))}`;
  const failed = ranges.filter(([slot, low, high]) =>
    low <= high
      ? values[slot] < low || values[slot] > high
      : values[slot] === unseen || (values[slot] < low && values[slot] > high),
  );
  if (!failed.length) {
    if (
      !rule.actions.length ||
      possible(rule, holds, ...["friend", "opponent"].map((sense) => values[slots.indexOf(sense)] > 0)).length
    )
      return undefined;
    if (holds) return sightings[rule.actions.includes("pass") ? "friend" : "ball"].if_zero;
    return rule.actions.includes("charge") ? sightings.opponent.if_zero : NO_BALL;
  }
  const [slot, ...span] = failed.find(([slot]) => slot === ball) ?? failed[0];
  const [sense, value] = [slots[slot], values[slot]];
  if (sense in flags)
    return !holds && flags[sense].not_holding !== null ? NO_BALL : flags[sense][value ? "if_true" : "if_false"];
  if (sense in gauges) return sense === "shot_gap" && !holds ? NO_BALL : gaugeClauses(sense, value, value)[0];
  const { the, if_zero } = sightings[sense];
  if (values[slots.indexOf(sense)] === 0) return if_zero;
  if (slot < directions && span[1] === 0) return slot === ball ? NO_BALL : `${the} is in range`;
  if (slot < directions) return `${the} is ${metres(value)} away, not ${howFar(span, sense, team) || "near enough"}`;
  const [here, wanted] = [bearing(value), whichWay(span)];
  if (wanted.split(" or ").includes(here)) return `${the} is just outside the rule's angle`;
  return `${the} is ${here}${wanted.startsWith("not ") ? "" : `, not ${wanted}`}`;
}
