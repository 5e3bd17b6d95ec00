// The teams at hand besides the ladder's: to start from, to play against, and the one that a friend sent.
import { button, h, menu } from "./dom.js";
import { same } from "./work.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./work.js").Work} Work */
/** @typedef {import("./work.js").Draft} Draft */

const whole = (/** @type {Json} */ team) => ({ team, off: [] });
const sized = (/** @type {Json} */ { name, rules }) =>
  rules ? `${name}, ${rules.length} rule${rules.length === 1 ? "" : "s"}` : `${name}, a playbook`;

/** @template Item @param {string} title @param {[Item, string][]} items @param {(item: Item) => void} choose */
function menuOf(title, items, choose) {
  return menu(
    title,
    items.map(([, text], place) => [`${place}`, text]),
    (place) => choose(items[Number(place)][0]),
  );
}

/** @param {Work} work */
export function startMenu(work) {
  const { original, sent } = work;
  const came = [...(sent ? [sent] : []), ...work.guests.slice(sent ? 1 : 0).map(whole)];
  const listed = (/** @type {Draft[]} */ drafts, /** @type {string} */ source) =>
    drafts.map((draft) => /** @type {[Draft, string]} */ ([draft, `${sized(draft.team)}: ${source}`]));
  /** @type {[Draft, string][]} */
  const starts = [
    [original, sent ? "the starter team" : "this page's own team"],
    ...listed(came, "came with this page"),
    ...listed(work.opened.map(whole), "as you opened it"),
    ...listed(work.elsewhere, "your work on another page"),
    ...Object.entries(world.teams).map(
      ([name, team]) => /** @type {[Draft, string]} */ ([whole(team), `${name}: ${world.about[name]}`]),
    ),
  ];
  return menuOf(
    "Start from…",
    starts.filter(([{ team }]) => team.rules),
    ({ team, off }) => work.open(team, off),
  );
}

/** The opponents that came with the page, and those opened since. @param {Work} work */
export function guests(work) {
  const props = (/** @type {Json} */ team) => ({
    type: "button",
    title: "It came with this page",
    "aria-pressed": same(team, work.opponent),
    onclick: () => work.face(team),
  });
  return [
    ...work.guests.map((team) => h("button.rung.guest", props(team), h("bdi", {}, team.name))),
    work.opened.length > 0 &&
      menuOf(
        "Opened…",
        work.opened.map((team) => [team, sized(team)]),
        (team) => work.face(team),
      ),
  ];
}

/** On a page that a friend saved, until the user has a team of their own. @param {import("./studio.js").Studio} studio */
export function welcome({ work, sharing }) {
  const { sent } = work;
  if (!sent || work.past.length) return [];
  return [
    h(
      "p",
      {},
      h("b", {}, "Play your team against ", h("bdi", {}, sent.team.name), ". "),
      "Open your team's file, or change the starter's rules below.",
    ),
    button("Open my team", () => sharing.chooseFile(false), { class: "primary" }),
    button("Edit a copy of theirs", () => work.open(sent.team, sent.off)),
  ];
}
