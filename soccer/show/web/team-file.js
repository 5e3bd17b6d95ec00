// A team's file: read, checked as `soccer validate` would, and written as `soccer export` does.
import { furthest, testsOf } from "./cases.js";
import { parsed } from "./json-text.js";
import { Misfit, conformed, squashed } from "./schema.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./schema.js").Place} Place */

/** A fault names its line. @param {string} text @param {string} name for a team that has none @returns {Json} */
export function readTeam(text, name) {
  checkSize(text.length);
  const { data, lineOf } = parsed(text, world.limits.nesting);
  try {
    return teamOf(data, name);
  } catch (fault) {
    const line = fault instanceof Misfit && lineOf(fault.place);
    throw line ? new Misfit([], `line ${line}: ${/** @type {Misfit} */ (fault).message}`) : fault;
  }
}

/** @param {any} given @param {string} name @returns {Json} */
function teamOf(given, name) {
  if (given?.constructor !== Object) throw new Misfit([], 'expected a team as one table, such as {"rules": [...]}');
  for (const table of [given, given.origin, given.arena]) if (table?.constructor === Object) delete table.game_version; // older files have it
  const has = (/** @type {string} */ wanted) => Object.keys(given).some((key) => squashed(key) === wanted);
  const team = checkedTeam({
    ...(has("name") ? {} : { name: name.slice(0, fieldOf("name").maxLength) }),
    ...(has("teams") && !has("kind") ? { kind: "switcher" } : {}),
    ...given,
  });
  const arena = team.arena ?? team.teams?.[0].arena;
  const named = typeof arena === "string" ? arena.toLowerCase().replace(/^builtin:/, "") : "";
  return checkedTeam({ ...team, arena: Object.hasOwn(world.arenas, named) ? world.arenas[named] : (arena ?? null) });
}

/** @param {number} bytes */
export function checkSize(bytes) {
  if (bytes > world.limits.bytes)
    throw new Misfit([], `it is larger than the limit of ${world.limits.bytes / 1e6} MB; open a team's .json file`);
}

/** The schema of one of a rule set's keys. @param {string} key @returns {Json} */
export function fieldOf(key, table = "RuleSet") {
  const field = world.schema.$defs[table].properties[key];
  return field.anyOf?.[0] ?? field;
}

/** A fresh copy in the spelling of `soccer export`. Every file and every edit passes through here. @param {Json} given @returns {Json} */
export function checkedTeam(given) {
  const { schema } = world;
  const kind = typeof given.kind === "string" ? squashed(given.kind) : "rules";
  if (kind === "rules") return ruleSet(conformed(given, schema.$defs.RuleSet, schema.$defs), []);
  if (kind !== "switcher")
    throw new Misfit(["kind"], "the studio plays rule sets and playbooks; use `soccer watch` for other kinds");
  const ofRules = { ...schema.properties.teams, items: schema.$defs.RuleSet };
  const team = conformed(given, { ...schema, properties: { ...schema.properties, teams: ofRules } }, schema.$defs);
  if (team.weights && (team.weights.length !== team.teams.length || !team.weights.some(Boolean)))
    throw new Misfit(["weights"], "give a weight for each team, not all 0");
  return {
    ...team,
    format: schema.properties.format.maximum,
    teams: team.teams.map((/** @type {Json} */ member, /** @type {number} */ index) =>
      ruleSet(member, ["teams", index]),
    ),
  };
}

/** What a schema cannot say. @param {Json} team @param {Place} place */
function ruleSet(team, place) {
  const tidy = (/** @type {string} */ name) => name.toWellFormed().trim().normalize();
  Object.assign(
    team,
    { format: fieldOf("format").maximum, name: tidy(team.name) },
    team.roles && { roles: team.roles.map(tidy) },
  );
  team.roles?.forEach((/** @type {string} */ name, /** @type {number} */ index) => {
    const fault = (/** @type {string} */ problem) => new Misfit([...place, "roles", index], problem);
    if (team.roles.findIndex((/** @type {string} */ other) => other.toLowerCase() === name.toLowerCase()) < index)
      throw fault(`two roles would be called “${name}”; give each a name of its own`);
    if (/^[+-]*(\d+\.?\d*|\.\d+)$/.test(name))
      throw fault(`“${name}” is a number; give the role a name with a letter in it`);
    if (index >= team.team_size) throw fault(`a team of ${team.team_size} has no more roles; remove this name`);
  });
  team.rules.forEach((/** @type {Json} */ rule, /** @type {number} */ index) => {
    const fault = (/** @type {string} */ key, /** @type {string} */ problem) =>
      new Misfit([...place, "rules", index, key], problem);
    respell(rule);
    if (rule.spot && rule.heading) throw fault("spot", "a spot takes the place of a heading; keep one of them");
    const roles = testsOf(rule, team).roles ?? [];
    if (roles.includes(-1)) throw fault("role", "no role has that name; list it in the team's roles");
    if (roles.length > fieldOf("team_size").maximum) throw fault("role", "give each role once");
    if (roles.some((role) => role >= team.team_size))
      throw fault("role", `a team of ${team.team_size} has roles 0 to ${team.team_size - 1}; change it or team_size`);
    for (const sense of Object.keys(rule).filter(
      (key) => key in world.vocabulary.gauges || key in world.vocabulary.sightings,
    )) {
      const [low, high = low] = [sense in world.vocabulary.gauges ? rule[sense] : (rule[sense].distance ?? 0)].flat();
      if (low > high) throw fault(sense, `the range [${low}, ${high}] runs backwards; write [${high}, ${low}]`);
      if (sense in world.vocabulary.sightings && high > furthest(sense, team))
        throw fault(
          sense,
          `${high} is beyond the sensor range of ${team.sensor_range}; lower it or raise sensor_range`,
        );
    }
  });
  return team;
}

/** Classic spellings become today's, and words that say nothing go. @param {Json} rule */
function respell(rule) {
  const { actions, obstacles, aims, passTo } = world.engine.words;
  /** @type {string[][]} */
  const compass = world.vocabulary.compass.map((/** @type {string} */ name) => [
    squashed(name),
    name.replace(/(\w)\w*-?/g, "$1"),
  ]);
  const degrees = (/** @type {string | number} */ way) =>
    typeof way === "string" ? 45 * compass.findIndex((names) => names.includes(way)) : way;
  const wrapped = (/** @type {string | number} */ way) => (degrees(way) + 360) % 360;
  const given = [rule.actions].flat();
  rule.actions = actions.filter(
    (/** @type {string} */ action, /** @type {number} */ index) => given.includes(action) || given[index] === true,
  );
  for (const sighting of obstacles
    .map((/** @type {string} */ sense) => rule[sense])
    .filter((/** @type {Json} */ sighting) => sighting?.direction !== undefined)) {
    const way = sighting.direction;
    sighting.direction = !Array.isArray(way)
      ? wrapped(way)
      : degrees(way[1]) - degrees(way[0]) >= 360
        ? [0, 359]
        : way.map(wrapped);
  }
  if (rule.heading?.turn) rule.heading.turn = wrapped(rule.heading.turn);
  if (rule.note) rule.note = rule.note.toWellFormed();
  if (rule.aim === aims[0]) delete rule.aim;
  if (rule.pass_to === passTo[0]) delete rule.pass_to;
}

/** @param {any} value @returns {string} */
function inline(value) {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  return `{${Object.entries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${inline(item)}`)
    .join(", ")}}`;
}

/** One key a line, and one line for each rule. @param {Json} team */
export function teamText(team) {
  const lines = Object.entries(team).map(
    ([key, value]) =>
      `  "${key}": ${typeof value[0] === "object" ? `[\n    ${value.map(inline).join(",\n    ")}\n  ]` : inline(value)}`,
  );
  return `{\n${lines.join(",\n")}\n}\n`.replace(/("seed": )"(\d{16,})"/g, "$1$2");
}
