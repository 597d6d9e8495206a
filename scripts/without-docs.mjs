import { readFile } from 'node:fs/promises';
import { parse } from '@babel/parser';
import { traverseFast } from '@babel/types';

/** The functions that are shared between files, and whose first argument is a description. */
const DESCRIBERS = ['scriptFunction', 'luaFunction', 'constants', 'guiFunction', 'nodeFunction', 'nodeGetter'];
/** In a file's own functions, parameters of these names are descriptions, or parts of them. */
const DESCRIBING_PARAMETERS = ['doc', 'what'];

const isText = (node) => node?.type === 'StringLiteral' || node?.type === 'TemplateLiteral';

/** By the name of a function, the places of the descriptions among its arguments. */
function describersIn(program, path) {
  const places = new Map(DESCRIBERS.map((name) => [name, [0]]));
  // Elsewhere `what` is a part of an error.
  const names = path.includes('script-api') ? DESCRIBING_PARAMETERS : ['doc'];
  traverseFast(program, (node) => {
    const { params = [] } = node.type === 'VariableDeclarator' ? (node.init ?? {}) : node;
    const own = params.flatMap(({ name }, i) => (names.includes(name) ? i : []));
    if (node.id && own.length > 0) places.set(node.id.name, own);
  });
  return places;
}

function descriptionsIn(node, describers) {
  if (node.type === 'ObjectProperty' && node.key.name === 'doc') return [node.value];
  if (node.type !== 'CallExpression') return [];
  if (node.callee.name !== 'extensionApi')
    return (describers.get(node.callee.name) ?? []).map((i) => node.arguments[i]);
  const [, , doc, { properties = [] }] = node.arguments;
  return [doc, ...properties.map(({ value }) => value?.elements?.[0])];
}

async function load(path) {
  let contents = await readFile(path, 'utf8');
  if (![...DESCRIBERS, 'doc:', 'extensionApi'].some((word) => contents.includes(word)))
    return { contents, loader: 'ts' };
  const program = parse(contents, { sourceType: 'module', plugins: ['typescript'] });
  const describers = describersIn(program, path);
  const texts = [];
  traverseFast(program, (node) => void texts.push(...descriptionsIn(node, describers).filter(isText)));
  for (const { start, end } of texts.sort((a, b) => b.start - a.start))
    contents = `${contents.slice(0, start)}''${contents.slice(end)}`;
  return { contents, loader: 'ts' };
}

/** By path. Many features' scripts import the same files. */
const loads = new Map();

/** Without indentation and whole-line comments. Every line keeps its number, which tracebacks give. */
export function compactLua(source, path) {
  if (/\[=*\[|\\$/m.test(source))
    throw new Error(`${path} may have a string or comment of several lines, which compacting would damage. Split it.`);
  return source.replace(/^[ \t]*(--.*)?/gm, '');
}

/**
 * An esbuild plugin that empties the descriptions of fields and functions, which only the editor and manual show, and
 * the comments of the engine's Lua.
 */
export const withoutDocs = {
  name: 'without-docs',
  setup(plugin) {
    plugin.onLoad({ filter: /engine[\\/].*\.ts$/ }, ({ path }) => {
      if (!loads.has(path)) loads.set(path, load(path));
      return loads.get(path);
    });
    plugin.onLoad({ filter: /engine[\\/].*\.lua$/ }, async ({ path }) => ({
      contents: compactLua(await readFile(path, 'utf8'), path),
      loader: 'text',
    }));
  },
};
