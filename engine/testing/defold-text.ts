import { strToU8, zipSync } from 'fflate';

export const GAME_PROJECT = '[bootstrap]\nmain_collection = /main.collectionc\n';

/** A string as Defold writes it: one literal a line, with octal bytes for what is not ASCII. */
export function quoted(text: string): string {
  const escaped = (line: string) =>
    JSON.stringify(line).replace(/[^ -~]+/g, (run) =>
      Array.from(new TextEncoder().encode(run), (byte) => `\\${byte.toString(8)}`).join(''),
    );
  return `${text
    .split(/(?<=\n)/)
    .map(escaped)
    .join('\n')}\n""`;
}

export const linked = (id: string, path: string, rest = '') =>
  `components { id: "${id}" component: "${path}" ${rest} }\n`;
export const embedded = (id: string, type: string, data: string) =>
  `embedded_components { id: "${id}" type: "${type}" data: ${quoted(data)} }\n`;
export const instance = (id: string, data: string, rest = '') =>
  `embedded_instances { id: "${id}" data: ${quoted(data)} ${rest} }\n`;
export const property = (id: string, value: string, type = 'NUMBER') =>
  `properties { id: "${id}" value: "${value}" type: PROPERTY_TYPE_${type} }`;

/** A library as GitHub serves one: a whole project in one folder. `includeDirs` are the folders that it shares. */
export function libraryZip(includeDirs: string, files: Record<string, string>): Uint8Array {
  const all = { '/game.project': `[library]\ninclude_dirs = ${includeDirs}\n`, ...files };
  const entries = Object.entries(all).map(([path, content]) => [`library-1.0${path}`, strToU8(content)]);
  return zipSync(Object.fromEntries(entries), { mtime: '2020-01-01' });
}

export const projectNeeding = (...urls: string[]) =>
  `${GAME_PROJECT}[project]\n${urls.map((url, i) => `dependencies#${i} = ${url}\n`).join('')}`;
