// Why each rule did or did not fire. The kernels judge each condition, and a test holds the words to Python's.
import { furthest, possible, testsOf } from "./cases.js";
import { bearing, gaugeClauses, howFar, listed, metres, whichWay } from "./places.js";
import { NO_BALL } from "./sentence.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */

/** @param {Json} kernels @param {Json} team @param {number[]} reading by slot @param {number} role as the rules number it @param {number} fired @returns {string[]} */
export function verdicts(kernels, team, reading, role, fired) {
  const { slots, directions, obstacles, unseen } = world.engine.words;
  const values = [...reading];
  for (const sense of obstacles.filter(
    (/** @type {string} */ sense) => reading[slots.indexOf(sense)] > furthest(sense, team),
  )) {
    [values[slots.indexOf(sense)], values[slots.indexOf(sense, directions)]] = [0, unseen];
  }
  const cost = (/** @type {Json} */ rule) =>
    testsOf(rule, team).points.reduce(
      (total, [slot, point]) => total + kernels.pointCost(slot, point, values[slot]),
      0,
    );
  return team.rules.map((/** @type {Json} */ rule, /** @type {number} */ index) => {
    if (index === fired) return "fired";
    const ties = () => cost(rule) === cost(team.rules[fired]);
    return (
      objection(kernels, rule, team, values, role) ??
      `fits, but rule ${fired} ${ties() ? "comes first" : "fits better"}`
    );
  });
}

/** The most telling reason that a rule is not eligible. @param {Json} kernels @param {Json} rule @param {Json} team @param {number[]} values @param {number} role @returns {string | undefined} */
function objection(kernels, rule, team, values, role) {
  const [{ slots, directions }, { flags, gauges, sightings }] = [world.engine.words, world.vocabulary];
  const [{ roles, ranges }, ball] = [testsOf(rule, team), slots.indexOf("ball")];
  const holds = values[ball] === 0;
  if (roles && !roles.includes(role))
    return `it is for ${listed([...new Set(roles)].sort((a, b) => a - b).map((other) => team.roles?.[other] ?? `bot ${other}`))}`;
  const failed = ranges.filter(([slot, low, high]) => !kernels.admits(low, high, values[slot]));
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
