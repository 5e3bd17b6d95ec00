// A tournament's page: any two entries to watch, how often each rule fires, and the way to the studio.
import { loadEngine } from "./engine.js";
import { createPlayer } from "./player.js";

/**
 * @typedef {{name: string, team: any, roleNames: string[][]}} Entry `team` is null unless it can play here
 * @type {{entries: Entry[], pitch: import("./scene.js").Pitch, engine: any, kept: {pair: number[], match: import("./scene.js").Playable}[]}}
 */
const data = JSON.parse(element("#data").textContent ?? "");
const SEEDS = 500;
const SAMPLE_GAMES = 40;

const { entries } = data;
/** @type {Promise<import("./engine.js").Engine>} */
const engine = data.engine && loadEngine(data.engine);
const choices = [...element(".choice").querySelectorAll("select")];
const another = /** @type {HTMLButtonElement} */ (element(".choice button"));
const player = createPlayer(element("#screen"), data.pitch, { label: "The chosen match" });
let seed = 0;

/** @param {string} selector @param {ParentNode} within */
function element(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** The match to show for two entries, and what to say of it. @param {number[]} pair @returns {Promise<[import("./scene.js").Playable | undefined, string]>} */
async function matchOf(pair) {
  const [home, away] = pair.map((number) => entries[number]);
  if (home.team && away.team) {
    const game = await engine;
    const match = game.record(game.compile(home.team), game.compile(away.team), 2 * seed);
    const about = `Match ${seed + 1}, played just now in this page, on the fast physics. The standings do not count it.`;
    return [{ ...match, names: [home.name, away.name], roleNames: [home.roleNames[0], away.roleNames[1]] }, about];
  }
  const theirs = data.kept.find((kept) => kept.pair.every((number) => pair.includes(number)));
  if (theirs) return [theirs.match, "Their first game of the tournament, from a replay."];
  const number = pair[home.team ? 1 : 0];
  const other = data.kept.find((kept) => kept.pair.includes(number));
  const instead = other
    ? `Here is the replay that was kept: ${other.match.names.join(" v ")}.`
    : "Its match was forfeited, so no replay was kept.";
  return [other?.match, `${entries[number].name} is not a rule set, so it cannot play in this page. ${instead}`];
}

/** @param {boolean} playing */
async function show(playing) {
  const pair = choices.map((choice) => Number(choice.value));
  const [match, about] = await matchOf(pair);
  element("#about").textContent = about;
  element("#screen").hidden = !match;
  another.hidden = !pair.every((number) => entries[number].team);
  player.pause();
  if (match) player.load(match);
  if (match && playing) player.play();
}

/** Play a team against the others that can play here, and write beside each rule its share of decisions. @param {HTMLElement} section @param {Entry} entry */
async function countFirings(section, entry) {
  const game = await engine;
  const others = entries.filter((other) => other.team && other !== entry);
  const [own, ...rivals] = [entry, ...(others.length ? others : [entry])].map(({ team }) => game.compile(team));
  const together = 2 * game.data.lanes; // from both sides
  const games = Math.max(SAMPLE_GAMES, together * rivals.length);
  /** @type {number[]} */
  const fired = [];
  for (let first = 0, turn = 0; first < games; first += together, turn++) {
    const numbers = Array.from({ length: together }, (_, number) => first + number);
    for (const role of game.play(own, rivals[turn % rivals.length], numbers).flatMap(({ firings }) => firings)) {
      role.forEach((count, rule) => (fired[rule] = (fired[rule] ?? 0) + count));
    }
    await new Promise((resume) => setTimeout(resume)); // a match may be playing
  }
  const total = fired.reduce((sum, count) => sum + count);
  for (const label of section.querySelectorAll("[data-rule]")) {
    const share = (100 * fired[Number(label.getAttribute("data-rule"))]) / total;
    label.textContent = share
      ? `${share < 0.1 ? "Under 0.1" : share.toFixed(1)}% of decisions`
      : `It never fired in ${games} games.`;
    label.classList.toggle("idle", !share);
  }
  const against = others.length ? "the other rule sets" : "itself";
  element(".shares", section).textContent =
    `Shares are from ${games} games against ${against}, played in this page on the fast physics.`;
}

/** @param {number} next */
function playSeed(next) {
  seed = next % SEEDS;
  show(true);
}

for (const choice of choices) choice.onchange = () => playSeed(0);
another.onclick = () => playSeed(seed + 1);
document.addEventListener("click", ({ target }) => {
  const pair = target instanceof HTMLElement && target.dataset.pair;
  if (!pair) return;
  pair.split(" ").forEach((number, side) => (choices[side].value = number));
  playSeed(0);
});
for (const section of document.querySelectorAll("details")) {
  const entry = entries[Number(section.dataset.number)];
  if (!entry?.team) continue;
  section.addEventListener("toggle", () => countFirings(section, entry), { once: true });
  for (const link of section.querySelectorAll("a.action")) {
    /** @type {HTMLAnchorElement} */ (link).hash = `team=${encodeURIComponent(JSON.stringify(entry.team))}`;
  }
}
show(false);
