// Distances, directions, spots, gauges and roles in plain words: as teams/rules/text/places.py and amounts.py have them.
import { furthest, stands, testsOf } from "./cases.js";
import { rounded } from "./table.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */

/** @param {string[]} parts */
export function listed(parts) {
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}` : parts[0];
}

/** @param {string} text */
export function capital(text) {
  return text.replace(/^./u, (first) => first.toUpperCase());
}

/** To so many significant digits. Halves go to the even one, as in Python. @param {number} units */
export function metres(units, digits = 4) {
  const value = units * world.arena.unit;
  const [figures, exponent] = value.toExponential(60).split("e");
  const roundsDown = /^[02468]\.?50*$/.test(figures.slice(digits));
  return `${Number(roundsDown ? `${figures.slice(0, digits + 1)}e${exponent}` : value.toPrecision(digits))} m`;
}

/** @param {number} degrees @returns {string} */
export function bearing(degrees) {
  return world.vocabulary.bearings[Math.floor((degrees + 22) / 45) % 8];
}

/** @param {any} test a direction's */
export function whichWay(test) {
  if (!Array.isArray(test)) return "";
  const [first, last] = test;
  const span = (last - first + 360) % 360;
  const inside = Array.from({ length: 8 }, (_, quarter) => 90 * quarter).filter(
    (way) => first <= way && way <= first + span,
  );
  if (inside.length === 4)
    return span === 359 ? "in any direction" : `not between ${last} and ${first} degrees clockwise from ahead`;
  if (inside.length === 3)
    return `not ${Math.max(inside[0] - first, first + span - inside[2]) > 45 ? "directly " : ""}${bearing(inside[1] + 180)}`;
  return (first % 90) + span <= 90 ? bearing(first + (span >> 1)) : inside.map(bearing).join(" or ");
}

/** No distance that the team reads is above this. @param {string} sense @param {Json} team */
export function reach(sense, team) {
  return Math.min(
    furthest(sense, team),
    world.vocabulary.sightings[sense].sensed,
    Math.hypot(world.arena.pitch.length, world.arena.pitch.width),
  );
}

/** @param {any} test a distance's @param {string} sense @param {Json} team */
export function howFar(test, sense, team) {
  if (!Array.isArray(test)) return "";
  const [[low, high], { range }] = [test, world.vocabulary.sightings[sense]];
  if (high < reach(sense, team) || (range && low > 1))
    return low > 1 ? `${metres(low).slice(0, -2)} to ${metres(high)} away` : `within ${metres(high)}`;
  if (low > 1) return `at least ${metres(low)} away`;
  return range && low ? "in range" : "";
}

/** How many sensor units make one of a gauge's, if it is a length. @param {string} unit @returns {number | undefined} */
export function gaugeLength(unit) {
  return { units: 1, length: world.arena.pitch.length / 100, width: world.arena.pitch.width / 100 }[unit];
}

/** What is true of all of a range, and of nothing outside it. @param {string} sense @param {number} low @param {number} high @returns {string[]} */
export function gaugeClauses(sense, low, high) {
  const gauge = world.vocabulary.gauges[sense];
  if (low === 0 && high === 0) return [gauge.zero];
  const length = gaugeLength(gauge.unit);
  const amount = (/** @type {number} */ number) =>
    length ? metres(number * length, 3) : `${number} ${gauge.unit}${gauge.unit !== "s" && number !== 1 ? "s" : ""}`;
  const clauses = [];
  for (const [half, least, most, end] of [
    [gauge.below, -high, -low, -gauge.low],
    [gauge.above, low, high, gauge.high],
  ]) {
    if (!half) continue;
    const [some, by, none, atMost] = half;
    if (least > 0 && most === end) return [least === 1 ? some : by.replace("{}", `at least ${amount(least)}`)];
    if (least > 0)
      return [by.replace("{}", least === most ? amount(most) : `${amount(least).split(" ")[0]} to ${amount(most)}`)];
    if (most >= 0 && most < end) clauses.push(most ? atMost.replace("{}", amount(most)) : none);
  }
  return clauses;
}

/** In thousandths, as the game keeps it. @param {number | undefined} share */
function steps(share) {
  return rounded((share ?? 0) * world.engine.words.steps);
}

/** To the right of the centre spot, and ahead of it. @param {Json} spot @returns {number[]} */
export function spotPlace(spot, ball = [0, 0]) {
  const { pitch, bots } = world.arena;
  return [
    [spot.across, spot.follow_across, pitch.width],
    [spot.along, spot.follow_along, pitch.length],
  ].map(([share, follow, size], axis) => {
    const place = (size * steps(share) + steps(follow) * ball[axis]) * (1 / world.engine.words.steps);
    return Math.sign(place) * Math.min(Math.abs(place), size / 2 - bots.radius);
  });
}

/** @param {Json} spot */
export function spotWords(spot) {
  const [[x, y], half, near] = [spotPlace(spot), world.arena.pitch.length / 2, world.arena.bots.radius / 2];
  let along = `${metres(Math.abs(y), 2)} ${y > 0 ? "past" : "short of"} the halfway line`;
  if (Math.abs(y) > half / 2) along = `${metres(half - Math.abs(y), 2)} in front of ${y > 0 ? "their" : "our"} net`;
  else if (Math.abs(y) < near) along = "on the halfway line";
  return Math.abs(x) < near ? along : `${along}, ${metres(Math.abs(x), 2)} ${x > 0 ? "right" : "left"} of centre`;
}

/** How a spot moves with the ball; "" if it hardly does. @param {Json} spot */
export function following(spot) {
  const [along, across] = [spot.follow_along, spot.follow_across].map((given) => {
    const share = steps(given) / world.engine.words.steps;
    const amount = world.vocabulary.following.find(
      (/** @type {[number, string]} */ [least]) => Math.abs(share) >= least,
    )?.[1];
    const verb = share > 0 ? "follow the ball" : "move opposite to the ball";
    return amount && { verb, amount, words: `${verb} ${amount}` };
  });
  if (along && along.words === across?.words) return `${along.words} wherever it goes`;
  if (along && along.verb === across?.verb) return `${along.words} up and down and ${across.amount} across`;
  return [along && `${along.words} up and down`, across && `${across.words} across`].filter(Boolean).join(" and ");
}

/** As its file names them, or by the spot that each stands on under the fewest conditions. @param {Json} team @returns {(role: number) => string} */
export function roleNames(team) {
  const [{ pitch, bots }, { keeper, lines }] = [world.arena, world.vocabulary];
  /** @type {Map<number, number[]>} */
  const places = new Map();
  /** @type {({rule: Json} & ReturnType<typeof testsOf>)[]} */
  const tested = team.rules.map((/** @type {Json} */ rule) => ({ rule, ...testsOf(rule, team) }));
  for (const { rule, roles } of tested.sort(
    (a, b) => a.ranges.length + a.points.length - b.ranges.length - b.points.length,
  )) {
    if (roles?.length === 1 && !places.has(roles[0]) && stands(rule, team)) places.set(roles[0], spotPlace(rule.spot));
  }
  /** @type {Record<string, number[][]>} */
  const byLine = {};
  for (const [role, [x, y]] of [...places].sort((a, b) => a[1][0] - b[1][0])) {
    const isInGoal = y / pitch.length < keeper - 0.5 && Math.abs(x) < pitch.goal_width / 2;
    const keeps = isInGoal && (role === 0 || !world.arena.keeper); // only role 0 has a keeper's reach
    (byLine[
      keeps ? "keeper" : lines.find((/** @type {[number, string]} */ [least]) => y / pitch.length >= least)[1]
    ] ??= []).push([role, x]);
  }
  /** @type {string[]} */
  const names = [];
  for (const [line, row] of Object.entries(byLine)) {
    const isWide = row[0][1] < -bots.radius && row[row.length - 1][1] > bots.radius;
    const sides =
      row.length === 1 ? [""] : isWide && { 2: ["left ", "right "], 3: ["left ", "centre ", "right "] }[row.length];
    row.forEach(([role], place) => (names[role] = sides ? sides[place] + line : `${line} ${role}`));
  }
  return (role) => capital(team.roles?.[role] ?? names[role] ?? `bot ${role}`);
}
