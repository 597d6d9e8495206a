import { readFile } from 'node:fs/promises';
import { parse } from '@babel/parser';
import { traverseFast } from '@babel/types';

/** The functions whose first argument is a description. */
const DESCRIBERS = ['scriptFunction', 'constants'];

function descriptionIn(node) {
  if (node.type === 'ObjectProperty' && node.key.name === 'doc') return node.value;
  if (node.type === 'CallExpression' && DESCRIBERS.includes(node.callee.name)) return node.arguments[0];
  return undefined;
}

async function load(path) {
  let contents = await readFile(path, 'utf8');
  if (![...DESCRIBERS, 'doc:'].some((word) => contents.includes(word))) return { contents, loader: 'ts' };
  const texts = [];
  traverseFast(parse(contents, { sourceType: 'module', plugins: ['typescript'] }), (node) => {
    const text = descriptionIn(node);
    if (text?.type === 'StringLiteral' || text?.type === 'TemplateLiteral') texts.push(text);
  });
  for (const { start, end } of texts.sort((a, b) => b.start - a.start))
    contents = `${contents.slice(0, start)}''${contents.slice(end)}`;
  return { contents, loader: 'ts' };
}

/** By path. Many features' scripts import the same files. */
const loads = new Map();

/** An esbuild plugin that empties the descriptions of fields and functions, which only the editor and manual show. */
export const withoutDocs = {
  name: 'without-docs',
  setup(plugin) {
    plugin.onLoad({ filter: /engine[\\/].*\.ts$/ }, ({ path }) => {
      if (!loads.has(path)) loads.set(path, load(path));
      return loads.get(path);
    });
  },
};
