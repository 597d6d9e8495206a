import type { Loop, Node } from '@babel/types';
import { type Transform, transform } from 'sucrase';
import { IMPORTS_NOTE, type ImportedNames, LIBRARY_NAME, LOOP_GUARD } from '../schema';
import { asyncSplices } from './async';
import { powerSplices } from './powers';
import { applySplices, around, endOf, replacing, type Splice, startOf } from './splices';
import { walk } from './syntax';

type Language = 'typescript' | 'esm' | 'commonjs';

/** Sucrase's helper for `export { default } from` overlooks that the default of a CommonJS module is all of it. */
const REEXPORT_OF_DEFAULT = [
  'get: () => obj[importedName]',
  'get: () => importedName === "default" && !obj?.__esModule ? obj : obj[importedName]',
] as const;

const GUARD = `if(--${LOOP_GUARD}.left<0)${LOOP_GUARD}.check();`;
const LOOPS = ['WhileStatement', 'DoWhileStatement', 'ForStatement', 'ForInStatement', 'ForOfStatement'];

const nodesOf = (root: Node): Node[] => [...walk(root)];

/** Turns of a counted loop between two guards. */
const STRIDE = 256;

/** The counter of an innermost `for (let i = 0; i < end; i++)` whose body leaves it alone, so that it passes every number. */
function counterOf(loop: Node): string | undefined {
  if (loop.type !== 'ForStatement' || loop.init?.type !== 'VariableDeclaration' || loop.init.kind !== 'let')
    return undefined;
  const { init, test, update, body } = loop;
  const [{ id, init: start }] = init.declarations;
  if (id.type !== 'Identifier' || start?.type !== 'NumericLiteral' || start.value > 2 ** 32) return undefined;
  const isCounter = (node: Node): boolean => node.type === 'Identifier' && node.name === id.name;
  const mayDisturb = (node: Node): boolean =>
    LOOPS.includes(node.type) ||
    (node.type === 'UpdateExpression' &&
      nodesOf(node.argument).some(isCounter) &&
      node.argument.type !== 'MemberExpression') ||
    (node.type === 'AssignmentExpression' &&
      node.left.type !== 'MemberExpression' &&
      nodesOf(node.left).some(isCounter));
  const counts = update?.type === 'UpdateExpression' && update.operator === '++' && isCounter(update.argument);
  return counts && test && ![...nodesOf(test), ...nodesOf(body)].some(mayDisturb) ? id.name : undefined;
}

/** A write to memory in each turn would be half of the cost of a tight loop. */
function guardOf(loop: Node): string {
  const counter = counterOf(loop);
  if (counter === undefined) return GUARD;
  return `if((${counter}&${STRIDE - 1})===${STRIDE - 1}&&(${LOOP_GUARD}.left-=${STRIDE})<0)${LOOP_GUARD}.check();`;
}

/** Sucrase exports only the first variable of `export const a = 1, b = 2`, so each gets a statement of its own. */
function exportSplices(node: Node, source: string): Splice[] {
  if (node.type !== 'ExportNamedDeclaration' || node.declaration?.type !== 'VariableDeclaration') return [];
  const { declarations, kind, declare } = node.declaration;
  return declare
    ? []
    : declarations
        .slice(1)
        .map((each, i) => replacing(source, endOf(declarations[i]), startOf(each), ',', `;export ${kind} `));
}

/** What is allowed in a file, but not in the function that a game wraps it in. */
function fileSplices(node: Node): Splice[] {
  const instead = (text: string): Splice[] => [{ at: startOf(node), length: endOf(node) - startOf(node), text }];
  if (node.type === 'InterpreterDirective') return instead('');
  if (node.type === 'MetaProperty' && node.meta.name === 'import') return instead('Object({url:"",env:{}})');
  if (node.type !== 'Import') return [];
  return instead('Object(function(name){return Promise.resolve().then(()=>require(name))})');
}

function splicesFor(node: Node, source: string): Splice[] {
  const guard = LOOPS.includes(node.type) ? around((node as Loop).body, `{${guardOf(node)}`, '}') : [];
  return [
    ...guard,
    ...asyncSplices(node, source),
    ...powerSplices(node, source),
    ...exportSplices(node, source),
    ...fileSplices(node),
  ];
}

/** The compiled code no longer has the names that a file gives its imports, and the debugger needs them. */
function importsNoteOf(nodes: readonly Node[]): string {
  const names: ImportedNames = {};
  for (const node of nodes) {
    if (node.type !== 'ImportDeclaration' || node.importKind === 'type') continue;
    for (const each of node.specifiers) {
      const { imported } = each.type === 'ImportSpecifier' ? each : { imported: undefined };
      const whole = each.type === 'ImportDefaultSpecifier' ? 'default' : '*';
      const name = imported?.type === 'Identifier' ? imported.name : (imported?.value ?? whole);
      if (node.source.value !== LIBRARY_NAME || name !== each.local.name)
        names[each.local.name] = [node.source.value, name];
    }
  }
  return Object.keys(names).length === 0 ? '' : `${IMPORTS_NOTE}${JSON.stringify(names)}`;
}

/**
 * CommonJS with a guard in every loop, and with the game's own `**` and `async`. Every line stays on its line, so errors
 * need no source map. `nodes` are all of the source's, parents first.
 */
export function compile(source: string, nodes: readonly Node[], language: Language = 'typescript'): string {
  const spliced = applySplices(
    source,
    nodes.map((node) => splicesFor(node, source)),
  );
  if (language === 'commonjs') return spliced;
  const transforms: Transform[] = language === 'typescript' ? ['typescript', 'imports'] : ['imports'];
  const { code } = transform(spliced, { transforms, disableESTransforms: true });
  return code.replace(...REEXPORT_OF_DEFAULT) + importsNoteOf(nodes);
}
