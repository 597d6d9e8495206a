/**
 * The features of the first release. Any other came after people had named things, so it gives way to a project's own
 * component type, extension or Lua global of the same name. Never add to this list.
 */
export const FIRST_FEATURES: ReadonlySet<string> = new Set(
  `stdlib input lua zlib factory material atlas sprite label gui light resource image mesh model tilemap tween animator
  sound metadata physics camera particles typescript extension rive spine render-script`.split(/\s+/),
);
