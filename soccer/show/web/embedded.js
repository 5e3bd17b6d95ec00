// Starts every player of templates/player.html that is waiting: a notebook may run this far from its own markup.
import { createPlayer } from "./player.js";

for (const root of document.querySelectorAll(".soccer-match:not([data-started])")) {
  if (!(root instanceof HTMLElement)) continue;
  root.dataset.started = "";
  const match = JSON.parse(root.querySelector("script")?.textContent ?? "");
  createPlayer(root, match.pitch, { label: root.dataset.label, suspense: "suspense" in root.dataset }).load(match);
}
