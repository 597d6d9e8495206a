/**
 * The engine's own Lua without indentation and whole-line comments, as `scripts/without-docs.mjs` leaves it in an export.
 * The text passes through Lua's heap, so every build must boot from the same text to reach the same state.
 */
export const compactSources = (sources: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, source.replace(/^[ \t]*(--.*)?/gm, '')]));
