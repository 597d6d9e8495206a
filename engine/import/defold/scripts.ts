import { own } from '../../base/json';
import { SCRIPT_APIS } from '../../catalog/script-apis';
import { analyzeLua, usedGlobals } from '../../scripting/lua/analysis';
import older from '../../scripting/lua/library/older.lua?raw';
import defoldModules from '../../scripting/lua/lua51/modules.lua?raw';
import { type Token, tokenize } from '../../scripting/lua/tokens';
import { CAMERA_MESSAGES } from './older-cameras';
import type { Unit } from './unit';

/** Defold's modules, and those of the extensions that we have our own of. */
const MODULES = new Set(
  `b2d buffer bullet3d camera collectionfactory collectionproxy compute crash factory font go graphics gui image json label
  liveupdate material model msg particlefx physics render resource rive sound spine sprite sys tilemap timer types vmath window
  zlib`.split(/\s+/),
);

const WHOLE_MODULES: Record<string, string> = {
  b2d: 'The b2d module is not supported: physics here is not Box2D.',
  bullet3d: '3D physics is not supported.',
};

const SUPPORTED = new Set([
  'json.null',
  ...Array.from(`${older}\n${defoldModules}`.matchAll(/(?<=^function )[\w.]+|sys\.[A-Z_]+/gm), ([name]) => name),
  ...SCRIPT_APIS.flatMap(({ modules }) => modules).flatMap(({ name, functions, constants = {} }) =>
    [...Object.keys(functions), ...Object.keys(constants)].map((key) => `${name}.${key}`),
  ),
]);

const isSymbol = (token: Token | undefined, texts: string): boolean =>
  token?.kind === 'symbol' && texts.includes(token.text);

/** Reports each use of something that the engine lacks. A name that the file also uses for a variable is passed over. */
function reportCalls(unit: Unit, tokens: Token[]): void {
  const isField = (i: number): boolean => isSymbol(tokens[i - 1], '.:');
  const isVariable = ({ kind }: Token, i: number): boolean =>
    kind === 'name' &&
    !isField(i) &&
    (tokens[i - 1]?.text === 'local' || isSymbol(tokens[i + 1], ',)') || tokens[i + 1]?.text === 'in');
  const variables = new Set(tokens.filter(isVariable).map(({ text }) => text));
  for (const [i, { kind, text, line }] of tokens.entries()) {
    if (kind !== 'name' || !MODULES.has(text) || variables.has(text) || isField(i) || !isSymbol(tokens[i + 1], '.'))
      continue;
    const name = `${text}.${tokens[i + 2]?.text}`;
    if (!SUPPORTED.has(name))
      unit.unsupported(own(WHOLE_MODULES, text) ?? `${name} is not supported.`, { file: unit.path, line });
  }
}

/** Defold reaches an emitter by the option `keys`, which may be written in the call or kept in a variable. */
function reportEmitterProperties(unit: Unit, tokens: Token[]): void {
  const startsWith = (at: number, ...texts: string[]): boolean =>
    texts.every((text, i) => tokens[at + i]?.text === text);
  if (!tokens.some((_, i) => startsWith(i, 'keys', '=', '{'))) return;
  for (const [i, { line }] of tokens.entries()) {
    const name = ['get', 'set'].find((each) => startsWith(i, 'go', '.', each, '('));
    if (!name) continue;
    const words = new Set<string>();
    let commas = 0;
    for (let at = i + 4, depth = 1; depth > 0 && at < tokens.length; at++) {
      depth += Number(isSymbol(tokens[at], '({')) - Number(isSymbol(tokens[at], ')}'));
      commas += Number(depth === 1 && isSymbol(tokens[at], ','));
      words.add(tokens[at].text);
    }
    const hasOptions = commas === (name === 'get' ? 2 : 3);
    if (hasOptions && !words.has('key') && ['keys', 'material', 'image', 'animation'].some((word) => words.has(word)))
      unit.unsupported(
        `go.${name} does not reach the emitters of a particle effect. Use particlefx.get_desc, and play the changed descriptor.`,
        { file: unit.path, line },
      );
  }
}

/** The file that a string names: as it is, or by the name that Defold's build gives it. */
function sourceNamed({ project }: Unit, text: string): string | undefined {
  const source = text
    .replace(/\.(?:a\.)?texturesetc$/, '.atlas')
    .replace(/\.t\.atlas$/, '.tilesource')
    .replace(/\.texturec$/, '.png');
  return [text, source, text.replace(/c$/, '')].find((path) => project.has(path));
}

/** The text stays as it is. */
export async function convertScript(unit: Unit, out: string): Promise<void> {
  const text = await unit.project.text(unit.path);
  const tokens = tokenize(text);
  const { needs = [], findings: all = [] } = analyzeLua(text, '', []);
  const findings = all.filter(({ waivedBy }) => !waivedBy);
  for (const { paths, line } of needs) if (paths[0].endsWith('.lua')) unit.need(paths[0], { file: unit.path, line });
  for (const { message, line = 1 } of findings) unit.unsupported(message, { file: unit.path, line });
  for (const { kind, text: written, line } of tokens) {
    const path = kind === 'string' && written.startsWith('/') ? sourceNamed(unit, written) : undefined;
    if (path !== undefined) unit.need(path, { file: unit.path, line });
  }
  const words = new Set(tokens.map((token) => token.text));
  for (const name of CAMERA_MESSAGES) if (words.has(name)) unit.cameraSigns.add(name);
  const candidates = [...unit.project.nativeModules.keys()].filter((name) => words.has(name));
  if (findings.length === 0) for (const name of usedGlobals(text, candidates)) unit.nativeModules.add(name);
  reportCalls(unit, tokens);
  reportEmitterProperties(unit, tokens);
  unit.writes.set(out, text);
}
