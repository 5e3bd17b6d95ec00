// What `studio_data` in show/studio.py knows: the arena, the vocabulary, the schema and the built-in teams.

/** Filled once, as the studio opens. @type {import("./table.js").Json} */
export const world = {};
