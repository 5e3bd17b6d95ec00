// The numbers of a rule that tuning may move: as search/rules/numbers.py has them, from its scales.
import { furthest } from "./cases.js";
import { orderOf, rounded } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/**
 * @typedef {object} Tunable in whole units, of which `units` make 1 in a file
 * @property {string} key of the rule
 * @property {string} [part] of what that key holds
 * @property {number} [end] of a range
 * @property {number} value
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {number} grid
 * @property {number} units
 */

/** An end of a range that is open stays so, and so does a distance of 0. @param {Json} rule @param {Json} team @returns {Tunable[]} */
export function numbersOf(rule, team) {
  if (rule.frozen) return [];
  const [{ scales }, { words }, { sightings, skills }] = [world.edits, world.engine, world.vocabulary];
  const order = orderOf(rule, words);
  const care = rule.spot && order.along < scales.keeper[1] ? scales.keeper[0] : 1;
  /** @type {Tunable[]} */
  const found = [];
  /** @param {Partial<Tunable> & {key: string, value: number}} number @param {number[]} scale */
  const add = (number, [low, high, step]) =>
    found.push({ low, high, step: step * (number.key === "spot" ? care : 1), grid: 1, units: 1, ...number });
  /** @param {string} key @param {string | undefined} part @param {(value: number) => number[]} scaleAt */
  const addTest = (key, part, scaleAt) => {
    const test = part ? rule[key]?.[part] : rule[key];
    [test ?? []].flat().forEach((value, end) => {
      const scale = scaleAt(value);
      if (scale[0] < value && value < scale[1])
        add({ key, part, end: Array.isArray(test) ? end : undefined, value }, scale);
    });
  };
  for (const sense of Object.keys(sightings)) {
    addTest(sense, "distance", (value) => [1, furthest(sense, team), scales.distance[0] + value * scales.distance[1]]);
    addTest(sense, "direction", () => scales.turn);
  }
  for (const sense of Object.keys(scales.gauges)) addTest(sense, undefined, () => scales.gauges[sense]);
  for (const [axis, part] of rule.spot ? words.spot.entries() : [])
    add({ key: "spot", part, value: order[part], grid: scales.spotGrid, units: words.steps }, scales.spot[axis]);
  for (const { key, action, only_if: needs, weights } of Object.values(skills)) {
    if (needs ? order[needs[0]] === needs[1] : rule.actions.includes(action))
      for (const part of Object.keys(weights)) add({ key, part, value: rule[key]?.[part] ?? 0 }, scales.weight);
  }
  if (rule.power < 1 && (rule.actions.includes("shoot") || rule.actions.includes("pass")))
    add({ key: "power", value: 10 * rule.power, units: 10 }, scales.power);
  return found;
}

/** A copy with each number on its grid and within its range. @param {Json} rule @param {Tunable[]} numbers @param {number[]} values @returns {Json} */
export function withNumbers(rule, numbers, values) {
  const copy = { ...rule };
  numbers.forEach(({ key, part, end, value: old, low, high, grid, units }, index) => {
    const whole = Math.max(Math.ceil(low), Math.min(Math.floor(high), rounded(values[index] / grid) * grid));
    if (Math.abs(values[index] - old) < 1e-9 || whole === rounded(old)) return;
    const value = (part === "direction" ? ((whole % 360) + 360) % 360 : whole) / units + 0; // not -0
    const [holder, name] = part ? [(copy[key] = { ...copy[key] }), part] : [copy, key];
    const span = end === undefined ? null : holder[name].with(end, value);
    holder[name] = !span ? value : span[0] <= span[1] || part === "direction" ? span : [value, value];
    if (!value && part && !(key in world.vocabulary.sightings)) delete holder[name];
    if (key === "passing") copy.pass_to = "best"; // which its weights alone may have implied
  });
  return copy;
}
