// A tournament's page: any two entries to watch, how often each rule fires, and the way to the studio.
import { render } from "./dom.js";
import { loadEngine } from "./engine.js";
import { createPlayer } from "./player.js";
import { turned, unpacked } from "./recordings.js";
import { pairingOf, pairingView, studioLink } from "./tournament-pairing.js";

/** @typedef {import("./tournament-pairing.js").Entry} Entry */

/** @type {import("./tournament-pairing.js").Data} */
const data = JSON.parse(element("#data").textContent ?? "");
const SEEDS = 500;
const SAMPLE_GAMES = 40;

const { entries } = data;
/** @type {Promise<import("./engine.js").Engine>} */
const engine = data.engine && loadEngine(data.engine);
const choices = [...element(".choice").querySelectorAll("select")];
const another = /** @type {HTMLButtonElement} */ (element(".choice button"));
const player = createPlayer(element("#screen"), data.pitch, { label: "The chosen match" });
let [seed, showings] = [0, 0];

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
  if (home === away) return [undefined, `${home.name} is not a rule set, so it cannot play itself in this page.`];
  const { replay } = pairingOf(data, pair);
  if (replay === null) return [undefined, "Their first game was forfeited, so there is no replay."];
  if (replay === undefined)
    return [
      undefined,
      `This page has room for ${data.replayBytes / 1e6} MB of replays, which went to teams nearer each other in the standings. \`soccer watch\` can show these two.`,
    ];
  const match = await unpacked(replay);
  return [pair[0] < pair[1] ? match : turned(match), "Their first game of the tournament, from a replay."];
}

/** @param {boolean} playing */
async function show(playing) {
  const [pair, showing] = [choices.map((choice) => Number(choice.value)), ++showings];
  render(element("#pairing"), pairingView(data, pair));
  const [match, about] = await matchOf(pair);
  if (showing !== showings) return; // another pair was chosen meanwhile
  element("#about").textContent = about;
  element("#screen").hidden = !match;
  another.hidden = !pair.every((number) => entries[number].team);
  player.pause();
  if (match) player.load(match);
  if (match && playing) player.play();
}

/** The pair is kept in the history's entry, so that Back and a reload show it again. @param {boolean} playing */
function follow(playing) {
  if (history.state?.pair) choices.forEach((choice, side) => (choice.value = history.state.pair[side]));
  seed = 0;
  show(playing);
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

for (const choice of choices)
  choice.onchange = () => {
    history.replaceState({ pair: choices.map(({ value }) => value) }, "");
    follow(true);
  };
another.onclick = () => {
  seed = (seed + 1) % SEEDS;
  show(true);
};
document.addEventListener("click", (event) => {
  const pair = event.target instanceof HTMLElement && event.target.dataset.pair;
  if (!pair) return;
  event.preventDefault();
  history.pushState({ pair: pair.split(" ") }, "", "#watch");
  element("#watch").scrollIntoView();
  follow(true);
});
addEventListener("popstate", () => history.state?.pair && follow(false));
for (const section of document.querySelectorAll("details")) {
  const entry = entries[Number(section.dataset.number)];
  if (!entry?.team) continue;
  section.addEventListener("toggle", () => countFirings(section, entry), { once: true });
  section.querySelector("a.action")?.setAttribute("href", studioLink(data, entry));
}
follow(false);
