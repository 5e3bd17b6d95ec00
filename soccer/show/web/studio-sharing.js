// Teams in and out of the studio: files, drops, addresses, and the page itself.
import { button, h } from "./dom.js";
import { Misfit } from "./schema.js";
import { checkSize, fieldOf, readTeam, teamText } from "./team-file.js";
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

  /** The team leaves the address once it is in, so that a reload keeps the edits that follow. */
  openAddress() {
    const text = new URLSearchParams(location.hash.slice(1)).get("team");
    if (text === null) return;
    history.replaceState(null, "", location.pathname + location.search);
    this.take("The link", async () => readTeam(text, "team"), false);
  }

  /** @param {File} file @param {boolean} asOpponent */
  openFile(file, asOpponent) {
    const read = async () => {
      checkSize(file.size);
      const text = await file
        .arrayBuffer()
        .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
        .catch(() => Promise.reject(new Misfit([], "it cannot be read as UTF-8; save the team's .json file as UTF-8")));
      return readTeam(text, file.name.replace(/\.[^.]*$/, ""));
    };
    this.take(file.name, read, asOpponent);
  }

  /** @param {string} source @param {() => Promise<Json>} read @param {boolean} asOpponent */
  async take(source, read, asOpponent) {
    const { studio } = this;
    try {
      const team = await read();
      const made = team.arena?.name ?? team.arena ?? world.arena.name;
      const news = [
        asOpponent ? `You now play ${team.name}.` : `Opened ${team.name}. Undo brings back the team before.`,
      ];
      if (made !== world.arena.name) news.push(`It was made for ${made}, and plays here on ${world.arena.name}.`);
      if (asOpponent) studio.work.face(team);
      else if (team.teams) {
        studio.work.open({
          ...team.teams[team.weights?.indexOf(Math.max(...team.weights)) ?? 0],
          ...(team.arena && { arena: team.arena }),
        });
        news.push("It is a playbook, so this is the team that it uses most.");
      } else studio.work.open(team);
      studio.select(null);
      studio.tell(news.join(" "));
    } catch (fault) {
      if (!(fault instanceof Misfit)) throw fault;
      studio.tell(`${source} was not opened. ${fault.message}.`);
    }
  }

  downloadTeam() {
    const { team, work } = this.studio;
    download(team.name, "json", teamText(team));
    if (work.draft.off.includes(true))
      this.studio.tell("Rules that are switched off are not in the file. “Save page” keeps them.");
  }

  savePage() {
    const { draft, opponent } = this.studio.work;
    const start = { team: teamText(draft.team), opponent: teamText(opponent), arena: world.arena.name, off: draft.off };
    /** @type {Element} */ (this.pristine.querySelector("#start")).textContent = JSON.stringify(start).replaceAll(
      "<",
      "\\u003c",
    );
    download(draft.team.name, "html", `<!doctype html>\n${this.pristine.outerHTML}`);
  }

  /** The team's name, and the buttons beside it. */
  view() {
    const { work } = this.studio;
    const choose = (/** @type {boolean} */ asOpponent) => () => {
      const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.jsonc" });
      input.onchange = () => input.files?.[0] && this.openFile(input.files[0], asOpponent);
      input.click();
    };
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
        button("Open team", choose(false)),
        button("Open opponent", choose(true)),
        button("Save page", () => this.savePage(), {
          title: "This studio with your team in it, as one file to send to a friend",
        }),
        button("Download", () => this.downloadTeam(), {
          class: "primary",
          title: "Your team, as the JSON that soccer reads",
        }),
      ),
    ];
  }
}
