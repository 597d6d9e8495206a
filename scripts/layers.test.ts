import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { parse } from '@babel/parser';
import { traverseFast } from '@babel/types';
import { FEATURES } from '@diorama/engine/catalog/catalog';
import { expect, it } from 'vitest';
import { CORE_LAYERS, FEATURE_ROOTS, HEADLESS_LAYERS, LAYERS } from './layers';

const isUnder = (path, prefixes) => prefixes.some((prefix) => path.startsWith(prefix));
const isFile = (path) => existsSync(path) && statSync(path).isFile();

/** A path of the repository, or a package's name. */
function resolve(from, specifier) {
  const [written] = specifier.split('?');
  if (written.startsWith('node:')) return { name: 'node:' };
  if (!/^(\.|@diorama\/)/.test(written)) return { name: /^(@[^/]+\/)?[^/]+/.exec(written)[0] };
  const stem = written.startsWith('.') ? posix.join(posix.dirname(from), written) : written.replace('@diorama/', '');
  return { path: ['', '.ts', '.tsx'].map((ending) => stem + ending).find(isFile) ?? stem };
}

/** Imports of types count too. A glob counts as an import of the folder that it starts in. */
function read(file) {
  const [specifiers, strings] = [[], []];
  const plugins = file.endsWith('x') ? ['typescript', 'jsx'] : ['typescript'];
  const options = { sourceType: 'module', plugins, createImportExpressions: true };
  traverseFast(parse(readFileSync(file, 'utf8'), options), (node) => {
    const source = node.type === 'TSImportType' ? node.argument : node.source;
    if (source?.type === 'StringLiteral') specifiers.push(source.value);
    if (node.type === 'StringLiteral') strings.push(node.value);
    if (node.callee?.property?.name !== 'glob') return;
    const [, before, choices = ''] = /^([^*{]*)(?:\{(.*?)\}\/)?/.exec(node.arguments[0].value);
    specifiers.push(...choices.split(',').map((choice) => `${before}${choice && `${choice}/`}*`));
  });
  return { file, strings, targets: specifiers.map((specifier) => resolve(file, specifier)) };
}

const SOURCES = ['engine', 'main', 'preload', 'renderer']
  .flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path.replaceAll('\\', '/')}`))
  .filter((path) => /\.(tsx?|mjs)$/.test(path) && !/\.(test|d)\.tsx?$|\/(testing|node_modules)\//.test(path))
  .map(read);
const IMPORTS = SOURCES.flatMap(({ file, targets }) => targets.map((target) => ({ file, ...target })));
const OWN_IMPORTS = IMPORTS.filter(({ path }) => path);
const described = (imports) => imports.map(({ file, path, name }) => `${file} imports ${path ?? name}`);

const layerOf = (file) =>
  LAYERS.filter(({ path }) => file.startsWith(path)).sort((a, b) => b.path.length - a.path.length)[0];

it('has a layer for every source file, and a source file for every layer', () => {
  expect(SOURCES.map(({ file }) => file).filter((file) => !layerOf(file))).toEqual([]);
  expect(LAYERS.filter((layer) => !SOURCES.some(({ file }) => layerOf(file) === layer))).toEqual([]);
});

it('lets a file import only what the table gives its layer', () => {
  const isAllowed = ({ file, path, name }) => {
    const layer = layerOf(file);
    return path ? isUnder(path, [layer.path, ...layer.imports]) : layer.packages?.includes(name);
  };
  const advice =
    'See scripts/layers.ts. To use a higher layer, declare a ServiceKey or a ContributionPoint for it to fill';
  expect(described(IMPORTS.filter((each) => !isAllowed(each))), advice).toEqual([]);
});

it('lets a feature reach another only through its api.ts', () => {
  const featureOf = (path) => isUnder(path, FEATURE_ROOTS) && /^[^/]+\/features\/[^/]+\//.exec(path)?.[0];
  const isDeep = ({ file, path }) =>
    FEATURE_ROOTS.some((root) => file.startsWith(root) && path.startsWith(root)) &&
    featureOf(path) &&
    featureOf(path) !== featureOf(file) &&
    path !== `${featureOf(path)}api.ts`;
  expect(described(OWN_IMPORTS.filter(isDeep))).toEqual([]);
});

it('keeps drawing out of simulation code', () => {
  const draws = (path) => /^engine\/(render|player)\/|\/(drawing|output)(\.ts$|\/)/.test(path);
  const isHeadless = (file) =>
    isUnder(file, HEADLESS_LAYERS) && !draws(file) && !/features\/[^/]+\/api\.ts$/.test(file);
  expect(described(OWN_IMPORTS.filter(({ file, path }) => isHeadless(file) && draws(path)))).toEqual([]);
});

it('has no circle of folders that import each other, at any depth', () => {
  const needs = new Map();
  for (const { file, path } of OWN_IMPORTS) {
    const [from, to] = [file, path].map((each) => each.split('/').slice(0, -1));
    const depth = from.findIndex((part, i) => part !== to[i]);
    if (depth < 0 || depth >= to.length) continue;
    const [folder, other] = [from, to].map((parts) => parts.slice(0, depth + 1).join('/'));
    needs.set(folder, (needs.get(folder) ?? new Set()).add(other));
  }
  const reachesItself = (folder) => {
    const reached = new Set(needs.get(folder));
    for (const each of reached) for (const next of needs.get(each) ?? []) reached.add(next);
    return reached.has(folder);
  };
  expect([...needs.keys()].filter(reachesItself)).toEqual([]);
});

it('names no feature in the core', () => {
  const names = new Set(FEATURES.flatMap(({ name, components }) => [name, ...components.map((type) => type.name)]));
  /** Words that mean something of the core's own in these places. */
  const homonyms = {
    'engine/world/systems.ts': ['input', 'physics'], // Phases of a step.
    'engine/render/': ['mesh', 'material', 'image', 'model', 'gui'], // Parts of a batch, and the tags of passes.
    'engine/replay/': ['input'], // A kind of mark.
    'engine/player/': ['script', 'canvas'], // HTML elements.
    'renderer/': ['input', 'canvas', 'image', 'widgets'], // HTML elements, an icon, and the editors of fields.
  };
  const isHomonym = (file, text) =>
    Object.entries(homonyms).some(([prefix, words]) => file.startsWith(prefix) && words.includes(text));
  const found = SOURCES.filter(({ file }) => isUnder(file, CORE_LAYERS)).flatMap(({ file, strings }) =>
    strings.filter((text) => names.has(text) && !isHomonym(file, text)).map((text) => `${file} says "${text}"`),
  );
  expect(found).toEqual([]);
});
