// When a rule can fire, and what it then does: as teams/rules/logic.py has it.
import { orderOf, ruleTests } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {{holds: boolean, friend: boolean, acting: string[]}} Case */

// Whether we have possession, the ball is loose, and the bot holds it: all that can happen in play.
const BALL_STATES = [
  [1, 0, 1],
  [1, 0, 0],
  [1, 1, 0],
  [0, 0, 0],
  [0, 1, 0],
];

/** @param {Json} rule @param {Json} team */
export function testsOf(rule, team) {
  return ruleTests(rule, team, world.engine.words);
}

/** The most that a team reads as the distance of a thing. @param {string} sense @param {Json} team @returns {number} */
export function furthest(sense, team) {
  return world.vocabulary.sightings[sense].range ? team.sensor_range : world.limits.distance;
}

/** Those of a rule's actions that are possible. @param {Json} rule @param {...(boolean | number)} state holds, sees a friend, sees an opponent @returns {string[]} */
export function possible(rule, ...state) {
  const allowed = world.vocabulary.possible[state.reduce((/** @type {number} */ bits, is) => 2 * bits + Number(is), 0)];
  return rule.actions.filter((/** @type {string} */ action) => allowed.includes(action));
}

/** @param {Json} rule @returns {string} */
export function passTo(rule) {
  return rule.pass_to ?? (rule.passing ? "best" : "nearest");
}

/** The skills that have a part in an action of a rule. @param {Json} rule @param {string} action @returns {Json[]} */
export function skillsOf(rule, action) {
  const order = orderOf({ actions: [], ...rule }, world.engine.words);
  return Object.values(world.vocabulary.skills).filter(
    (skill) => skill.action === action && (!skill.only_if || order[skill.only_if[0]] === skill.only_if[1]),
  );
}

/** @param {string[]} given @param {Json} rule */
function acting(given, rule) {
  /** @type {Record<string, string[]>} */
  const stronger = {
    pass: ["shoot"],
    carry: ["shoot", "change_dir", passTo(rule) === "best" ? "" : "pass"],
    change_dir: ["intercept", "charge"],
  };
  return given.filter((action) => !stronger[action]?.some((other) => given.includes(other)));
}

/** The states in which a rule is eligible. @param {Json} rule @param {Json} team @returns {Case[]} */
export function cases(rule, team) {
  const { slots, directions } = world.engine.words;
  const { flags, sightings } = world.vocabulary;
  const spans = new Map(testsOf(rule, team).ranges.map(([slot, ...span]) => [slot, span]));
  const span = (/** @type {string} */ sense) => spans.get(slots.indexOf(sense)) ?? [-Infinity, Infinity];
  const admits = (/** @type {string} */ sense, /** @type {number} */ value) =>
    span(sense)[0] <= value && value <= span(sense)[1];
  const unseen = (/** @type {string} */ sense) =>
    Boolean(sightings[sense].if_zero) && admits(sense, 0) && !spans.has(slots.indexOf(sense, directions));
  const seen = (/** @type {string} */ sense) => span(sense)[1] > 0 && span(sense)[0] <= furthest(sense, team);
  return BALL_STATES.flatMap(([ours, loose, holds]) =>
    [
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
    ].flatMap(([friend, opponent]) => {
      /** @type {Record<string, number>} */
      const sees = { ball: 1 - holds, friend, opponent };
      const given = possible(rule, holds, friend, opponent);
      const fits =
        Object.keys(sightings).every(
          (sense) => (sees[sense] !== 0 && seen(sense)) || (sees[sense] !== 1 && unseen(sense)),
        ) &&
        Object.entries(flags).every(([sense, row]) =>
          [holds ? row.holding : row.not_holding].every((is) => is === null || admits(sense, Number(is))),
        ) &&
        admits("team_ball", ours) &&
        admits("ball_free", loose) &&
        (holds || admits("shot_gap", 0)) &&
        (given.length || !rule.actions.length);
      return fits ? [{ holds: holds > 0, friend: friend > 0, acting: acting(given, rule) }] : [];
    }),
  );
}

/** For each rule, whether an earlier one always wins while the bot has the ball. @param {Json} team @returns {boolean[]} */
export function offBall(team) {
  const taken = new Set(); // roles, and -1 for all
  const ball = world.engine.words.slots.indexOf("ball");
  return team.rules.map((/** @type {Json} */ rule) => {
    const { roles, ranges, points } = testsOf(rule, team);
    const isOff =
      !points.length &&
      cases(rule, team).some(({ holds }) => !holds) &&
      (taken.has(-1) || (roles ?? [-1]).every((role) => taken.has(role)));
    const always = ranges.every(([slot, low]) => slot === ball && low === 0);
    if (!points.length && always && (!rule.actions.length || possible(rule, true, false, false).length))
      (roles ?? [-1]).forEach((role) => taken.add(role));
    return isOff;
  });
}

/** Whether a rule sends a bot without the ball to a spot. @param {Json} rule @param {Json} team */
export function stands(rule, team) {
  return Boolean(rule.spot) && cases(rule, team).some(({ holds, acting }) => !holds && acting.includes("change_dir"));
}
