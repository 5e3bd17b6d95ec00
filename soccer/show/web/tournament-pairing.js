// One pairing of a tournament: how it went, in the figures that its games counted, and the way to the studio.
import { h, percent } from "./dom.js";

/**
 * @typedef {{name: string, team: any, editable: boolean, roleNames: string[][]}} Entry `team` is null unless it can play here
 * @typedef {object} Pairing from the view of the entry with the lower number
 * @property {number[]} record won, drawn and lost
 * @property {number} games that `totals` count
 * @property {number[][]} totals by the names in `counted`, and by side
 * @property {string | null} [replay] null if it was forfeited
 * @typedef {object} Data from `_script_data` in show/tournament_page.py
 * @property {Entry[]} entries
 * @property {Record<string, Pairing>} pairings
 * @property {string[]} counted
 * @property {number} replayBytes
 * @property {string} studio
 * @property {import("./scene.js").Pitch} pitch
 * @property {any} engine
 */

/** @type {Record<string, string>} */
const LABELS = { completed: "passes completed", owned: "possession" };
const SHORTFALLS = {
  shots: "fewer shots",
  owned: "less possession",
  completed: "fewer completed passes",
  tackles: "fewer tackles",
};

/** From the view of the first of the pair. @param {Data} data @param {number[]} pair @returns {Pairing} */
export function pairingOf({ pairings }, [own, other]) {
  if (own < other) return pairings[`${own} ${other}`];
  const { record, totals, ...rest } = pairings[`${other} ${own}`];
  return { ...rest, record: record.toReversed(), totals: totals.map((sides) => sides.toReversed()) };
}

/** @param {Data} data @param {Entry} own @param {Entry} [other] */
export function studioLink({ studio }, own, other) {
  const teams = { team: JSON.stringify(own.team), ...(other?.team && { opponent: JSON.stringify(other.team) }) };
  return `${studio}#${new URLSearchParams(teams)}`;
}

/** @param {Data} data @param {number[]} pair */
export function pairingView(data, pair) {
  if (pair[0] === pair[1]) return [];
  const [own, other] = pair.map((number) => data.entries[number]);
  const { record, games, totals } = pairingOf(data, pair);
  const [[won, drawn, lost], name] = [record, (/** @type {Entry} */ entry) => h("bdi", {}, entry.name)];
  const figures = Object.fromEntries(
    data.counted.map((count, row) => {
      const [sides, both] = [totals[row], totals[row][0] + totals[row][1]];
      return [
        count,
        sides.map((total) => (count === "owned" ? percent(both ? total / both : 0.5) : (total / games).toFixed(1))),
      ];
    }),
  );
  const loser = Number(won > lost);
  const shortfalls = Object.entries(SHORTFALLS).flatMap(([count, words]) => {
    const [its, theirs] = [figures[count][loser], figures[count][1 - loser]];
    return parseFloat(its) < parseFloat(theirs) ? `${words} (${its} to ${theirs})` : [];
  });
  const why = shortfalls.length
    ? ` had ${new Intl.ListFormat("en-GB").format(shortfalls)}.`
    : " was not behind in shots, possession, completed passes or tackles.";
  const rows = Object.entries(figures).map(([count, sides]) =>
    h(
      "tr",
      {},
      h("th.text", { scope: "row" }, LABELS[count] ?? count),
      sides.map((figure) => h("td", {}, figure)),
    ),
  );
  const played = won + drawn + lost;
  return [
    h("p.verdict", {}, name(own), ` won ${won}, drew ${drawn} and lost ${lost} against `, name(other), "."),
    games > 0 && won !== lost && h("p", {}, "In an average match, ", name([own, other][loser]), why),
    games > 0 && h("table", {}, h("tr", {}, h("td"), h("th", {}, name(own)), h("th", {}, name(other))), rows),
    h(
      "p.note",
      {},
      games
        ? `Figures are for a match, over ${games < played ? `${games} of ` : ""}their ${played} game${played === 1 ? "" : "s"}.`
        : "No game of theirs was played to its end.",
    ),
    own.editable &&
      other.team &&
      h(
        "p",
        {},
        h(
          "a.action",
          { href: studioLink(data, own, other) },
          "Open ",
          name(own),
          " in the studio, against ",
          name(other),
        ),
      ),
  ];
}
