// Analyses what an import reaches beyond the project's TypeScript: JavaScript, JSON, and the files of packages.
import { parse } from '@babel/parser';
import type { Node, Program } from '@babel/types';
import { type ParseError, parse as parseLeniently } from 'jsonc-parser';
import { isPackagePath } from '../../../base/paths';
import { lineAt } from '../../../base/text';
import type { Need, ScriptVocabulary } from '../../../document/schema/schema';
import { isJsonPath, LIBRARY_NAME, SLOPPY_MARK, TYPESCRIPT_SUFFIX } from '../schema';
import { analyzeProgram, syntaxError, topLevelAwaits } from './analyze';
import { compile } from './compile';
import { type HostUse, importsIn, type ModuleAnalysis, needsOf, sourceOf } from './imports';
import { isFunction, lineOf, walk } from './syntax';

const NETWORK_GLOBALS = ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'RTCPeerConnection'];
const NODE_GLOBALS = ['Buffer', '__dirname', '__filename', 'process'];
const GLOBAL_OBJECTS = ['window', 'self', 'global', 'globalThis'];
/** What a game's stand-in for `process` has. */
const OF_PROCESS = ['env', 'browser'];

function parseProgram(source: string, path: string): Program {
  const plugins = path.endsWith(TYPESCRIPT_SUFFIX) ? (['typescript'] as const) : [];
  const sourceType = path.endsWith('.mjs') || plugins.length > 0 ? 'module' : 'unambiguous';
  return parse(source, { sourceType, plugins: [...plugins], allowReturnOutsideFunction: true, attachComment: false })
    .program;
}

/** The name of a variable, also where it is written as a property of the global object. */
function globalName(node: Node | null | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type !== 'MemberExpression' || node.computed) return undefined;
  return GLOBAL_OBJECTS.includes(globalName(node.object) ?? '') ? globalName(node.property) : undefined;
}

function declaredBy(node: Node): Node[] {
  if (isFunction(node)) return [...node.params, ...('id' in node && node.id ? [node.id] : [])];
  if (node.type === 'VariableDeclarator' || node.type === 'ClassDeclaration') return node.id ? [node.id] : [];
  return 'local' in node && node.type.startsWith('Import') ? [node.local] : [];
}

function usedBy(node: Node): (Node | null | undefined)[] {
  if (node.type === 'CallExpression' || node.type === 'NewExpression') return [node.callee, ...node.arguments];
  if (node.type === 'BinaryExpression') return [node.left, node.right];
  const isStandIn = node.type === 'MemberExpression' && OF_PROCESS.includes(globalName(node.property) ?? '');
  return node.type === 'MemberExpression' && !isStandIn ? [node.object] : [];
}

/** A file that declares such a name anywhere means its own, and one that tests for Node can do without it. */
function hostUsesIn(nodes: readonly Node[]): HostUse[] {
  const settled = new Set<string | undefined>();
  const firstUses = new Map<string, number>();
  for (const node of nodes) {
    for (const pattern of declaredBy(node)) for (const each of walk(pattern)) settled.add(globalName(each));
    const tested =
      node.type === 'UnaryExpression' && node.operator === 'typeof' ? globalName(node.argument) : undefined;
    if (tested !== undefined && NODE_GLOBALS.includes(tested)) settled.add(tested);
    for (const name of usedBy(node).map(globalName))
      if (name !== undefined && !firstUses.has(name)) firstUses.set(name, lineOf(node));
  }
  return [...NETWORK_GLOBALS, ...NODE_GLOBALS].flatMap((name): HostUse[] => {
    const line = settled.has(name) ? undefined : firstUses.get(name);
    return line === undefined ? [] : [{ name, line, needs: NODE_GLOBALS.includes(name) ? 'Node' : 'the network' }];
  });
}

/** A game carries it as it is. In the project's own, a string that is a file's path brings that file along. */
function analyzeJson(text: string, path: string): ModuleAnalysis {
  const mentions: string[] = [];
  try {
    JSON.parse(text, (_key, value) => {
      if (typeof value === 'string' && /\.\w+$/.test(value)) mentions.push(value);
      return value;
    });
    return { compiled: text, mentions: isPackagePath(path) ? [] : mentions };
  } catch {
    const errors: ParseError[] = [];
    parseLeniently(text, errors, { disallowComments: true });
    const message = 'This is not valid JSON, so it cannot be imported. JSON has no comments and no trailing commas.';
    return { findings: [{ severity: 'error', line: lineAt(text, errors[0]?.offset ?? 0), message }] };
  }
}

function analyzeCode(source: string, path: string, features: readonly ScriptVocabulary[]): ModuleAnalysis {
  const program = parseProgram(source, path);
  const nodes = [...walk(program)];
  const isCommonJs = program.sourceType === 'script';
  const isGameCode = !isPackagePath(path) || program.body.some((node) => sourceOf(node)?.value === LIBRARY_NAME);
  const { componentTypes = [], ...ofGame } = isGameCode ? analyzeProgram(path, program, nodes, features) : {};
  const misplaced = componentTypes.map(({ line }) => ({
    severity: 'error' as const,
    line,
    message: "The editor reads components only from the project's .ts files. Declare this one there.",
  }));
  const compiled = compile(
    source,
    nodes,
    path.endsWith(TYPESCRIPT_SUFFIX) ? 'typescript' : isCommonJs ? 'commonjs' : 'esm',
  );
  const isSloppy = isCommonJs && !program.directives.some(({ value }) => value.value === 'use strict');
  return {
    ...ofGame,
    findings: [...topLevelAwaits(program), ...misplaced],
    imports: importsIn(program),
    hostUses: isPackagePath(path) ? hostUsesIn(nodes) : [],
    isCommonJs,
    compiled: isSloppy ? SLOPPY_MARK + compiled : compiled,
  };
}

/** It has no `compiled` when it cannot be parsed. None of it runs. */
export function analyzeImported(text: string, path: string, features: readonly ScriptVocabulary[]): ModuleAnalysis {
  try {
    return isJsonPath(path) ? analyzeJson(text, path) : analyzeCode(text, path, features);
  } catch (error) {
    return { findings: [syntaxError(error)] };
  }
}

/** The project's files that one of its JavaScript files imports. */
export function needsOfImported(text: string, path: string): Need[] {
  try {
    return isJsonPath(path) ? [] : needsOf(importsIn(parseProgram(text, path)), path);
  } catch {
    // A file with a syntax error has that as its problem, and no imports to follow.
    return [];
  }
}
