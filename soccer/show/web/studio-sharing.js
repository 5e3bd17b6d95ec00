// Teams in and out of the studio: files, drops, addresses, and the page itself.
import { button, h } from "./dom.js";
import { decoded } from "./json-text.js";
import { Misfit } from "./schema.js";
import { checkSize, checkedTeam, fieldOf, readTeam, teamText } from "./team-file.js";
import { playing, same } from "./work.js";
import { world } from "./world.js";

/** @typedef {import("./table.js").Json} Json */
/** @typedef {import("./studio.js").Studio} Studio */

/** @param {string} name @param {string} suffix @param {string} text */
function download(name, suffix, text) {
  const href = URL.createObjectURL(new Blob([text], { type: suffix === "html" ? "text/html" : "application/json" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `${name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "team"}.${suffix}`,
  }).click();
}

export class Sharing {
  /** @param {Studio} studio @param {HTMLElement} pristine a copy of the page as it came */
  constructor(studio, pristine) {
    this.studio = studio;
    this.pristine = pristine;
    const zones = /** @type {HTMLElement} */ (document.getElementById("drop"));
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zones.hidden = false;
    });
    zones.ondragleave = (event) => (zones.hidden = !zones.contains(/** @type {Node} */ (event.relatedTarget)));
    addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      zones.hidden = true;
      this.openFile(event.dataTransfer.files[0], /** @type {Element} */ (event.target).id === "drop-opponent");
    });
    addEventListener("hashchange", () => this.openAddress());
  }

  /** The teams leave the address once they are in, so that a reload keeps the edits that follow. */
  openAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const [team, opponent] = [given.get("team"), given.get("opponent")];
    if (team === null && opponent === null) return;
    history.replaceState(null, "", location.pathname + location.search);
    this.report("The link", async () => {
      const [own, other] = [team && readTeam(team, "team"), opponent && readTeam(opponent, "opponent")];
      return [...(own ? this.resume(own) : []), ...(other ? this.take(other, true) : [])];
    });
  }

  /** A second link to a team goes back to the user's changes to it. @param {Json} team @returns {string[]} the news */
  resume(team) {
    const { work } = this.studio;
    const isKnown = work.opened.some((known) => same(known, team));
    const mine = isKnown && [...work.past, work.draft].findLast((draft) => draft.team.name === team.name);
    work.remember(team);
    if (!mine || same(playing(mine), team)) return this.take(team, false);
    work.open(mine.team, mine.off);
    return [`Here is ${team.name} with your changes. “Start from…” has it without them.`];
  }

  /** @param {File} file @param {boolean} asOpponent */
  openFile(file, asOpponent) {
    this.report(file.name, async () => {
      checkSize(file.size);
      const bytes = await file
        .arrayBuffer()
        .catch(() => Promise.reject(new Misfit([], "it cannot be read; open a team's .json file")));
      const { text, guess } = decoded(new Uint8Array(bytes));
      return [...this.take(readTeam(text, file.name.replace(/\.[^.]*$/, "")), asOpponent), guess];
    });
  }

  /** @param {boolean} asOpponent */
  chooseFile(asOpponent) {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.jsonc,.txt" });
    input.onchange = () => input.files?.[0] && this.openFile(input.files[0], asOpponent);
    input.click();
  }

  /** Tell the news of an opening, or its fault. @param {string} source @param {() => Promise<string[]>} open */
  async report(source, open) {
    try {
      this.studio.tell((await open()).join(" "));
    } catch (fault) {
      if (!(fault instanceof Misfit)) throw fault;
      this.studio.tell(`${source} was not opened: ${fault.message}.`);
    }
  }

  /** @param {Json} team @param {boolean} asOpponent @returns {string[]} the news */
  take(team, asOpponent) {
    const { work } = this.studio;
    const made = team.arena?.name ?? team.arena ?? world.arena.name;
    const news = [asOpponent ? `You now play ${team.name}.` : `Opened ${team.name}. Undo brings back the team before.`];
    if (made !== world.arena.name) news.push(`It was made for ${made}, and plays here on ${world.arena.name}.`);
    this.studio.select(null);
    if (asOpponent) work.face(team);
    else if (team.teams) {
      work.open(team.teams[team.weights?.indexOf(Math.max(...team.weights)) ?? 0]);
      news.push("It is a playbook, so this is the team that it uses most.");
    } else work.open(team);
    return news;
  }

  /** It carries the arena that its score was earned on. */
  downloadTeam() {
    const { team, work } = this.studio;
    download(team.name, "json", teamText(checkedTeam({ ...team, arena: world.arena })));
    if (work.draft.off.includes(true))
      this.studio.tell("Rules that are switched off are not in the file. “Save page” keeps them.");
  }

  /** Whoever opens it plays against this team. */
  savePage() {
    const { draft, opponent } = this.studio.work;
    const sent = { team: teamText(draft.team), off: draft.off, opponent: teamText(opponent) };
    const start = {
      team: teamText(world.starter),
      opponent: teamText(this.studio.team),
      arena: world.arena.name,
      off: [],
      sent,
    };
    /** @type {Element} */ (this.pristine.querySelector("#start")).textContent = JSON.stringify(start).replaceAll(
      "<",
      "\\u003c",
    );
    download(draft.team.name, "html", `<!doctype html>\n${this.pristine.outerHTML}`);
  }

  /** The team's name, and the buttons beside it. */
  view() {
    const { work } = this.studio;
    const onchange = (/** @type {any} */ { target }) =>
      work.edit(({ team }) => (team.name = target.value.trim() || team.name));
    return [
      h("input.name", {
        type: "text",
        "aria-label": "Your team's name",
        value: work.draft.team.name,
        maxlength: fieldOf("name").maxLength,
        onchange,
      }),
      h(
        "div.choices",
        {},
        button("Open team", () => this.chooseFile(false)),
        button("Open opponent", () => this.chooseFile(true)),
        button("Save page", () => this.savePage(), {
          title: "One file to send to a friend, who can then play against your team",
        }),
        button("Download", () => this.downloadTeam(), {
          class: "primary",
          title: "Your team, as the JSON that soccer reads",
        }),
      ),
    ];
  }
}
