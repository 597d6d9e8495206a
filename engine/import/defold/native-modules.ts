// Native code cannot run here. Each module that it would have made is a Lua file instead, which scripts see as a global.
import { folderOf } from '../../base/paths';
import { decodeLeniently } from '../../base/text';
import defos from './built-ins/defos.lua?raw';
import eventContext from './built-ins/event_context_manager.lua?raw';
import html5 from './built-ins/html5.lua?raw';
import http from './built-ins/http.lua?raw';
import scriptInstance from './built-ins/lua_script_instance.lua?raw';
import profiler from './built-ins/profiler.lua?raw';
import utf8 from './built-ins/utf8.lua?raw';
import type { DefoldProject } from './unit';

/** By the names of their repositories and their folders. We have our own of each, so their files are never needed. */
export const REPLACED_EXTENSIONS: ReadonlySet<string> = new Set(
  'defos extension-spine defold-spine extension-rive defold-rive'.split(' '),
);

/** `note` says how it differs from the real one. One that is `onlyIfDeclared` stays nil without its extension, as scripts may test. */
export const STAND_INS: Record<string, { text: string; note?: string; onlyIfDeclared?: boolean }> = {
  defos: { text: defos },
  event_context_manager: { text: eventContext },
  html5: { text: html5, note: 'html5 is nil, as it is in Defold outside a browser: a game cannot reach its page.' },
  http: { text: http, note: 'Each http.request fails with the status 0, as it does in Defold with no network.' },
  lua_script_instance: { text: scriptInstance },
  profiler: { text: profiler },
  utf8: { text: utf8, onlyIfDeclared: true },
};

/** Parts of older versions of Defold, which are extensions now. A project of that time does not declare them. */
const ONCE_BUILT_IN = ['facebook', 'iac', 'iap', 'push', 'webview'];

const SOURCE_CODE = /\.(c|cc|cpp|cxx|h|hpp|m|mm)$/;

export const moduleFileOf = (name: string): string => `/native/${name}.lua`;

export const placeholderOf = (name: string): string => `-- This takes the place of the native module "${name}".
-- Scripts see what it returns as the global ${name}.
-- While it returns nothing, that global is nil, as it is
-- in Defold on a platform that lacks the module.
-- To replace the module, give M the functions that
-- the game calls, and return it.
local M = {}

-- return M
`;

/** The tables that C code registers with Lua. A name is a string, or a macro or a constant that stands for one. */
function registeredIn(code: string): string[] {
  const calls = Array.from(code.matchAll(/\bluaL_register\s*\(\s*\w+\s*,\s*("?)(\w+)/g));
  const textNamed = (name: string): string[] =>
    new RegExp(String.raw`\b${name}(?:\[\])?[ \t=]+"(\w+)"`).exec(code)?.slice(1) ?? [];
  return calls.slice(0, 100).flatMap(([, quote, name]) => (quote ? name : textNamed(name)));
}

async function modulesOf(project: DefoldProject, manifest: string): Promise<string[]> {
  const paths = [...project.paths].filter((path) => path.startsWith(folderOf(manifest)));
  const textOf = async (pattern: RegExp): Promise<string> => {
    const texts = paths
      .filter((path) => pattern.test(path))
      .map(async (path) => decodeLeniently(await project.bytes(path)));
    return (await Promise.all(texts)).join('\n');
  };
  const registered = registeredIn(await textOf(SOURCE_CODE));
  // An extension that comes compiled still describes itself to Defold's editor.
  const described = (await textOf(/\.script_api$/)).matchAll(/^- name: *["']?(\w+)/gm);
  return registered.length > 0 ? registered : Array.from(described, ([, name]) => name);
}

/** By the name of each native module that the project may use, the file that declares it, if one does. */
export async function findNativeModules(project: DefoldProject): Promise<Map<string, string | undefined>> {
  const always = Object.keys(STAND_INS).filter((name) => !STAND_INS[name].onlyIfDeclared);
  const modules = new Map<string, string | undefined>([...always, ...ONCE_BUILT_IN].map((name) => [name, undefined]));
  for (const manifest of [...project.paths].filter((path) => path.endsWith('/ext.manifest'))) {
    if (REPLACED_EXTENSIONS.has(manifest.split('/').at(-2) ?? '')) continue;
    for (const name of await modulesOf(project, manifest)) if (/^[a-z_]/i.test(name)) modules.set(name, manifest);
  }
  return modules;
}
