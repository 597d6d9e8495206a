/** What the source files of one folder may import. Tests and `testing/` folders may import anything. */
export interface Layer {
  /** With its closing slash, or one file. A file belongs to the longest that it starts with. */
  path: string;
  /** Paths of the repository, beside the layer's own files. */
  imports: readonly string[];
  /** `node:` stands for all of Node's own modules. */
  packages?: readonly string[];
}

const BASE = ['engine/base/'];
const SCHEMA = [...BASE, 'engine/document/schema/'];
const MODEL = [...SCHEMA, 'engine/document/model/'];
const IO = [...MODEL, 'engine/document/io/'];
const DOCUMENT = [...BASE, 'engine/document/'];
const WORLD = [...MODEL, 'engine/world/'];
const CORE = [...DOCUMENT, 'engine/world/', 'engine/bundle/', 'engine/replay/'];
const SCRIPT_API = [...CORE, 'engine/compat/', 'engine/scripting/api/'];
const SCRIPTING = [...SCRIPT_API, 'engine/scripting/'];
const FEATURES = [...SCRIPTING, 'engine/render/', 'engine/player/', 'engine/assets/'];
const CATALOG = [...FEATURES, 'engine/features/', 'engine/catalog/'];

const UI = ['engine/', 'renderer/ui/', 'renderer/host/'];
const EDITOR = [...UI, 'renderer/core/'];
const PANELS = [...EDITOR, 'renderer/fields/', 'renderer/viewport/', 'renderer/panels/'];
const PAGE_PACKAGES = [
  ...[
    'react',
    'react-dom',
    'zustand',
    'zod',
    'fflate',
    'p-limit',
    'radix-ui',
    'cmdk',
    'lucide-react',
    'react-colorful',
  ],
  ...['@tanstack/react-virtual', '@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono'],
];
const page = (path: string, imports: string[], more: string[] = []): Layer => ({
  path,
  imports,
  packages: [...PAGE_PACKAGES, ...more],
});

/** The one table of allowed imports, from the bottom up. `layers.test.ts` checks every source file against it. */
export const LAYERS: readonly Layer[] = [
  { path: 'engine/base/', imports: ['engine/package.json'], packages: ['jsonc-parser', 'fastest-levenshtein'] },
  { path: 'engine/document/schema/', imports: BASE },
  { path: 'engine/document/model/', imports: SCHEMA },
  { path: 'engine/document/io/', imports: MODEL, packages: ['jsonc-parser', 'papaparse'] },
  { path: 'engine/document/checks/', imports: IO, packages: ['jsonc-parser'] },
  { path: 'engine/document/merge/', imports: [...IO, 'engine/document/checks/'] },
  { path: 'engine/document/follow/', imports: [...IO, 'engine/document/checks/'] },
  {
    path: 'engine/document/commands/',
    imports: [...IO, 'engine/document/merge/', 'engine/document/follow/'],
    packages: ['zod'],
  },
  { path: 'engine/document/', imports: DOCUMENT },
  { path: 'engine/world/', imports: MODEL },
  { path: 'engine/render/', imports: WORLD, packages: ['three', 'potpack', 'p-limit'] },
  { path: 'engine/bundle/', imports: [...DOCUMENT, 'engine/world/'], packages: ['fflate'] },
  { path: 'engine/replay/', imports: CORE, packages: ['fflate'] },
  { path: 'engine/preview/', imports: CORE },
  {
    path: 'engine/player/',
    imports: [
      ...CORE,
      'engine/render/',
      'engine/host/picture.ts',
      'engine/host/game-host.ts',
      'engine/host/installed-game.ts',
    ],
    packages: ['fflate'],
  },
  { path: 'engine/host/', imports: CORE },
  { path: 'engine/compat/', imports: WORLD },
  { path: 'engine/scripting/api/', imports: SCRIPT_API },
  { path: 'engine/scripting/stdlib/', imports: SCRIPT_API, packages: ['fflate'] },
  { path: 'engine/scripting/lua/', imports: SCRIPT_API, packages: ['wasmoon'] },
  {
    path: 'engine/scripting/typescript/',
    imports: [...SCRIPT_API, 'engine/scripting/stdlib/'],
    packages: ['@babel/parser', '@babel/types', 'sucrase', 'resolve.exports', 'jsonc-parser'],
  },
  { path: 'engine/debug/', imports: [...SCRIPTING, 'engine/player/'], packages: ['@babel/parser', '@babel/types'] },
  { path: 'engine/tools/', imports: [...SCRIPTING, 'engine/player/'] },
  {
    path: 'engine/assets/',
    imports: [...SCRIPT_API, 'engine/render/'],
    packages: [
      'fast-png',
      'jpeg-js',
      'fflate',
      'brotli',
      'fontkit',
      '@shaderfrog/glsl-parser',
      '@fontsource-variable/inter',
      'unicode-segmenter',
    ],
  },
  {
    path: 'engine/features/',
    imports: FEATURES,
    packages: ['@dimforge/rapier2d-deterministic-compat', '@fontsource/tiny5', 'linebreak', 'bidi-js', 'make-plural'],
  },
  // These two are written as a project's own extension would be, which shows that the public interface is enough.
  {
    path: 'engine/features/rive/',
    imports: [...SCRIPT_API, 'engine/features/extension/'],
    packages: ['@rive-app/canvas-advanced'],
  },
  {
    path: 'engine/features/spine/',
    imports: [...SCRIPT_API, 'engine/assets/material/', 'engine/features/extension/'],
    packages: ['@esotericsoftware/spine-core'],
  },
  { path: 'engine/catalog/', imports: CATALOG },
  { path: 'engine/import/', imports: CATALOG, packages: ['@rgrove/parse-xml', 'fast-png', 'fflate', 'fzstd', 'zod'] },
  { path: 'engine/index.ts', imports: CATALOG },

  { path: 'preload/', imports: [], packages: ['electron'] },
  {
    path: 'main/',
    imports: [...SCRIPTING, 'engine/debug/', 'engine/host/', 'engine/catalog/', 'engine/import/', 'preload/'],
    packages: [
      'node:',
      'electron',
      'commander',
      '@modelcontextprotocol/sdk',
      'chokidar',
      'hono',
      '@hono/node-server',
      'fflate',
      'zod',
      'pngjs',
      'yazl',
      'yauzl',
      '@electron/packager',
      '@babel/parser',
      '@babel/types',
      'monaco-editor',
    ],
  },

  page('renderer/ui/', BASE),
  page('renderer/host/', ['engine/', 'preload/bridge.ts']),
  page('renderer/core/', UI),
  page('renderer/fields/', EDITOR),
  page('renderer/viewport/', [...EDITOR, 'renderer/fields/']),
  page('renderer/panels/', PANELS, ['monaco-editor']),
  page('renderer/panels/manual/', [...EDITOR, 'docs/'], ['marked', 'minisearch']),
  page('renderer/game/', PANELS, ['monaco-editor']),
  page('renderer/features/', [...PANELS, 'renderer/game/'], ['d3-contour', 'simplify-js']),
  page('renderer/app/', ['engine/', 'renderer/', 'preload/bridge.ts'], ['dockview-react']),
  page('renderer/main.tsx', ['renderer/ui/', 'renderer/core/', 'renderer/app/']),
];

/** Each folder in one of these is a feature, which the others may import only through its `api.ts`. */
export const FEATURE_ROOTS = ['engine/features/', 'renderer/features/'];

/** In these layers, only drawing and output files may import `render/`, `player/` or other drawing files. */
export const HEADLESS_LAYERS = ['engine/scripting/', 'engine/assets/', 'engine/features/'];

/** These never name a feature or a component type, not even in a string. */
export const CORE_LAYERS = [
  ...CORE,
  ...['engine/render/', 'engine/preview/', 'engine/player/', 'engine/host/', 'engine/scripting/api/'],
  ...['renderer/core/', 'renderer/fields/', 'renderer/viewport/'],
];
