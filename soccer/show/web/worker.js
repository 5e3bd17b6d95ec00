// Plays games for judge.js, away from the page's own thread.
import { loadEngine } from "./engine.js";

/** @type {ReturnType<typeof loadEngine>} */
let loading;

// The first message is the engine's data, and each of the rest a stretch of games.
onmessage = async ({ data }) => {
  if (!loading) return void (loading = loadEngine(data));
  const engine = await loading;
  const numbers = Array.from({ length: data.count }, (_, game) => data.first + game);
  postMessage(engine.play(data.program, data.opponent, numbers));
};
