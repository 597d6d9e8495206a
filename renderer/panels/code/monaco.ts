import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/css/register';
import 'monaco-editor/languages/definitions/html/register';
import 'monaco-editor/languages/definitions/ini/register';
import 'monaco-editor/languages/definitions/javascript/register';
import 'monaco-editor/languages/definitions/lua/register';
import 'monaco-editor/languages/definitions/markdown/register';
import 'monaco-editor/languages/definitions/typescript/register';
import 'monaco-editor/languages/definitions/xml/register';
import 'monaco-editor/languages/definitions/yaml/register';
import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { SCRIPT_APIS } from '@diorama/engine/catalog/script-apis';
import { jsonSchemas } from '@diorama/engine/document/io/json-schema';
import { createTypings, TYPINGS_PATH } from '@diorama/engine/scripting/typescript/typings/typings';
import * as monaco from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import {
  ModuleKind,
  type ModuleResolutionKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register';
import TypeScriptWorker from 'monaco-editor/languages/features/typescript/ts.worker?worker';
import { usePreferences } from '../../host/preferences';
import { FIND_IN_PROJECT } from '../search/search-action';
import { registerGlsl } from './glsl';
import { registerImportHelp } from './import-help';
import { registerLuaHelp } from './lua-help';
import { registerMessageHelp } from './message-help';

const LANGUAGES: [RegExp, string][] = [
  [/\.lua$/i, 'lua'],
  [/\.ts$/i, 'typescript'],
  [/\.[cm]?js$/i, 'javascript'],
  [/\.(json|gltf)$/i, 'json'],
  [/\.md$/i, 'markdown'],
  [/\.html?$/i, 'html'],
  [/\.css$/i, 'css'],
  [/\.(xml|svg|tmx)$/i, 'xml'],
  [/\.ya?ml$/i, 'yaml'],
  [/\.(ini|cfg)$/i, 'ini'],
  [/\.(glsl|vert|frag|vp|fp)$/i, 'glsl'],
];

export const languageOf = (path: string): string =>
  LANGUAGES.find(([pattern]) => pattern.test(path))?.[1] ?? 'plaintext';

const TOKEN_COLORS = {
  dark: {
    comment: '858ca0',
    keyword: 'b3a1ff',
    string: '8fd9a8',
    number: 'f5b971',
    type: '6fc7f5',
    predefined: '6fc7f5',
  },
  light: {
    comment: '666d80',
    keyword: '5a3fd0',
    string: '14703f',
    number: '9a5200',
    type: '0b6a9c',
    predefined: '0b6a9c',
  },
};

/** Monaco cannot read CSS variables, so its theme is made from their values. */
function applyTheme(): void {
  const { theme } = usePreferences.getState();
  document.documentElement.dataset.theme = theme;
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string =>
    style.getPropertyValue(`--${name}`).replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');
  monaco.editor.defineTheme('diorama', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: true,
    rules: Object.entries(TOKEN_COLORS[theme]).map(([name, foreground]) => ({ token: name, foreground })),
    colors: {
      'editor.background': token('panel'),
      'editor.foreground': token('text'),
      'editor.lineHighlightBackground': token('hover'),
      'editor.selectionBackground': token('selected'),
      'editorLineNumber.foreground': token('text-faint'),
      'editorLineNumber.activeForeground': token('text'),
      'editorWidget.background': token('raised'),
      'editorWidget.border': token('line-strong'),
      'menu.background': token('raised'),
      'menu.foreground': token('text'),
      'input.background': token('input'),
      'list.hoverBackground': token('selected'),
      'quickInputList.focusBackground': token('accent'),
      'list.activeSelectionBackground': token('accent'),
      'editorSuggestWidget.selectedBackground': token('accent'),
      'editorSuggestWidget.focusHighlightForeground': '#ffffff',
      'diffEditor.insertedLineBackground': `${token('good')}1c`,
      'diffEditor.insertedTextBackground': `${token('good')}1c`,
      'diffEditor.removedLineBackground': `${token('error')}1c`,
      'diffEditor.removedTextBackground': `${token('error')}1c`,
      'diffEditor.unchangedRegionBackground': token('raised'),
      'diffEditor.unchangedRegionForeground': token('text-soft'),
      'diffEditor.unchangedRegionShadow': '#00000000',
      focusBorder: token('accent'),
    },
  });
  monaco.editor.setTheme('diorama');
}

const WORKERS: Record<string, (new () => Worker) | undefined> = {
  typescript: TypeScriptWorker,
  javascript: TypeScriptWorker,
  json: JsonWorker,
};
Object.assign(globalThis, {
  MonacoEnvironment: { getWorker: (_id: string, label: string) => new (WORKERS[label] ?? EditorWorker)() },
});

/** Monaco's own list of kinds is older than its TypeScript. */
const BUNDLER_RESOLUTION = 100 as ModuleResolutionKind;

typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  lib: ['es2022'],
  module: ModuleKind.ESNext,
  moduleResolution: BUNDLER_RESOLUTION,
  allowJs: true,
  // `declarations.ts` gives each JSON file a module of TypeScript.
  resolveJsonModule: false,
  skipLibCheck: true,
  strict: true,
  allowNonTsExtensions: true,
  allowImportingTsExtensions: true,
  noEmit: true,
});
typescriptDefaults.setEagerModelSync(true);
const registry = createRegistry();
const typings = createTypings(registry, SCRIPT_APIS);
typescriptDefaults.addExtraLib(typings, `file://${TYPINGS_PATH}`);
jsonDefaults.setDiagnosticsOptions({
  validate: true,
  allowComments: true,
  comments: 'ignore',
  trailingCommas: 'ignore',
  enableSchemaRequest: false,
  // The project's own checks mark every bad value already, with its quick fix; the schemas complete and explain.
  schemaValidation: 'ignore',
  schemaRequest: 'ignore',
  schemas: Array.from(jsonSchemas(registry), ([ending, schema]) => ({
    uri: `diorama://schemas/${ending}`,
    fileMatch: [`/${ending}` === SETTINGS_PATH ? ending : `*.${ending}`],
    schema,
  })),
});
registerLuaHelp(SCRIPT_APIS);
registerImportHelp(typings);
registerMessageHelp(SCRIPT_APIS);
registerGlsl();
// The code editor has the usual key too, which elsewhere aligns a camera.
monaco.editor.addKeybindingRule({
  keybinding: monaco.KeyMod.CtrlCmd | monaco.KeyMod.Shift | monaco.KeyCode.KeyF,
  command: FIND_IN_PROJECT,
});
applyTheme();
usePreferences.subscribe(({ theme }, previous) => theme !== previous.theme && applyTheme());
void document.fonts.load('13px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());
