// A team, as `soccer export` writes it, in the bytes that the matcher runs on. A test holds them to Python's.

/** @typedef {{size: number, at: number, type?: string, items: Layout, fields: Record<string, Layout>}} Layout */
/** @typedef {Record<string, any>} Json */
/** @typedef {{entry: string, bytes: Uint8Array, wanted: number, rules: number}} Seated */

/**
 * The role that a bot plays in a team written for another size.
 * @param {number} role @param {number} matchSize @param {number | undefined} teamSize
 */
export function mappedRole(role, matchSize, teamSize) {
  if (!teamSize) return role;
  if (matchSize === 1) return teamSize - 1;
  const nearest = Math.floor((2 * role * (teamSize - 1) + matchSize - 1) / (2 * (matchSize - 1)));
  return teamSize > 2 && role > 0 && role < matchSize - 1 ? Math.max(nearest, 1) : nearest;
}

/**
 * Ranges filter, and points compete. A range of directions that passes north has its low end above its high one.
 * @param {Json} rule @param {Json} team @param {Json} words
 * @returns {{roles: number[] | null, ranges: number[][], points: number[][]}}
 */
export function ruleTests(rule, team, words) {
  const count = words.obstacles.length;
  const names = (team.roles ?? []).map((/** @type {string} */ name) => name.toLowerCase());
  const numbered = (/** @type {string | number} */ role) =>
    typeof role === "number" ? role : names.indexOf(role.toLowerCase());
  /** @type {number[][][]} */
  const [ranges, points] = [[], []];
  words.slots.forEach((/** @type {string} */ sense, /** @type {number} */ slot) => {
    const isSighting = slot >= words.distances && slot < words.directions + count;
    const isDirection = isSighting && slot >= words.directions;
    const test = isSighting ? rule[sense]?.[isDirection ? "direction" : "distance"] : rule[sense];
    if (test == null || sense === "role") return;
    if (Array.isArray(test)) ranges.push([slot, test[0], test[1]]);
    else if (!isSighting || (sense === "ball" && !isDirection && test === 0))
      ranges.push([slot, Number(test), Number(test)]);
    else if (!(isDirection && rule[sense].distance === 0)) points.push([slot, test]);
  });
  return { roles: rule.role == null ? null : [rule.role].flat().map(numbered), ranges, points };
}

/** Halves go to the even number, as in Python. @param {number} value */
export function rounded(value) {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** @param {Json} rule @param {Json} words @returns {Record<string, number>} */
export function orderOf(rule, words) {
  /** @type {Record<string, number>} */
  const order = {
    actions: words.actions.reduce(
      (/** @type {number} */ flags, /** @type {string} */ name, /** @type {number} */ bit) =>
        flags | (Number(rule.actions.includes(name)) << bit),
      0,
    ),
    toward: rule.spot ? words.toward.length : words.toward.indexOf(rule.heading?.toward),
    turn: rule.heading?.turn ?? 0,
    rule: -1,
    power: rounded((rule.power ?? 1) * words.steps),
    pass_to: words.passTo.indexOf(rule.pass_to ?? (rule.passing ? "best" : "nearest")),
    aim: Math.max(words.aims.indexOf(rule.aim), 0),
  };
  for (const key of words.spot) order[key] = rounded((rule.spot?.[key] ?? 0) * words.steps);
  for (const [skill, [key, ...names]] of Object.entries(words.weights)) {
    const given = rule[key] ?? {};
    order[skill] = names.reduce(
      (/** @type {number} */ bits, /** @type {string} */ name, /** @type {number} */ place) =>
        bits | ((given[name] ?? 0) << (words.weightBits * place)),
      0,
    );
  }
  return order;
}

/** Write numbers, lists and records by their layout. @param {DataView} view @param {number} at @param {Layout} layout @param {any} value */
function write(view, at, layout, value) {
  if (layout.items)
    value.forEach((/** @type {any} */ item, /** @type {number} */ index) =>
      write(view, at + index * layout.items.size, layout.items, item),
    );
  else if (layout.fields)
    for (const [name, item] of Object.entries(value))
      write(view, at + layout.fields[name].at, layout.fields[name], item);
  else if (layout.type === "f") view.setFloat64(at, value, true);
  else if (layout.type === "b") view.setUint8(at, Number(value));
  else view.setInt32(at, value, true);
}

/** @param {Json} team @param {number} size @param {Json} data @returns {Seated} */
function seatRules(team, size, { words, layouts: { table } }) {
  let [wanted, contested] = [0, 0];
  const rows = team.rules.map((/** @type {Json} */ rule, /** @type {number} */ index) => {
    const { roles, ranges, points } = ruleTests(rule, team, words);
    const tests = [...ranges, ...points].map(([slot, low, high = low]) => ({ slot, low, high }));
    const order = orderOf(rule, words);
    let bits = 0;
    for (let role = 0; role < size; role++)
      bits |= Number(!roles || roles.includes(mappedRole(role, size, team.team_size))) << role;
    for (const { slot } of tests) wanted |= words.wanted[slot];
    if (order.toward >= 0 && order.toward < words.obstacles.length)
      wanted |= words.wanted[words.distances + order.toward];
    if (points.length) contested = index + 1;
    return { roles: bits, ranges: ranges.length, count: tests.length, tests, order };
  });
  const bytes = new Uint8Array(table.fields.rows.at + rows.length * table.fields.rows.items.size);
  const head = {
    count: rows.length,
    sensor_range: team.sensor_range,
    contested,
    waiting: orderOf({ actions: [] }, words),
  };
  write(new DataView(bytes.buffer), 0, table, { ...head, rows });
  return { entry: "rules", bytes, wanted, rules: rows.length };
}

/** A rule set, or a playbook of rule sets, for a side of `size` bots. @param {Json} team @param {number} size @param {Json} data @returns {Seated} */
export function seat(team, size, data) {
  if (team.kind !== "switcher") return seatRules(team, size, data);
  /** @type {Seated[]} */
  const members = team.teams.map((/** @type {Json} */ member) => seatRules(member, size, data));
  const totals = (/** @type {number[]} */ parts, start = 0) => [start, ...parts.map((part) => (start += part))];
  const offsets = totals(
    members.map(({ bytes }) => 8 * Math.ceil(bytes.length / 8)),
    data.layouts.drawing.size,
  );
  const firstRules = totals(members.map(({ rules }) => rules));
  const weights = totals(team.weights ?? members.map(() => 1)).slice(1);
  const bytes = new Uint8Array(offsets[members.length]);
  members.forEach((member, index) => bytes.set(member.bytes, offsets[index]));
  write(new DataView(bytes.buffer), 0, data.layouts.drawing, {
    at_kick_off: Boolean(team.redraw),
    ticks: rounded(team.seconds * data.words.ticksPerSecond),
    count: members.length,
    offsets: offsets.slice(0, -1),
    first_rules: firstRules.slice(0, -1),
    edges: weights.map((total) => total / weights[weights.length - 1]),
  });
  const wanted = members.reduce((bits, member) => bits | member.wanted, team.redraw ? data.words.kickOff : 0);
  return { entry: "playbook", bytes, wanted, rules: firstRules[members.length] };
}
