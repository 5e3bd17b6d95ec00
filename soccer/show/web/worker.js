// Plays games for judge.js, away from the page's own thread.
import { loadEngine } from "./engine.js";

/** @type {ReturnType<typeof loadEngine>} */
let loading;

// The first message is the engine's data, and each of the rest some games.
onmessage = async ({ data }) => {
  if (!loading) return void (loading = loadEngine(data));
  const engine = await loading;
  const { program, opponent, numbers, isSearch } = data;
  postMessage(isSearch ? engine.outcomes(program, opponent, numbers) : engine.play(program, opponent, numbers));
};
