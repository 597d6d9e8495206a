// Compiles async functions to generators, in which `await` is `yield`. `runtime/async-functions.ts` drives them.
import type { ForOfStatement, Function as FunctionNode, Node } from '@babel/types';
import { ASYNC } from '../schema';
import { nameOf } from './declarations';
import { around, endOf, replacing, type Splice, startOf, withoutComments } from './splices';
import { isFunction, ownNodes, walk } from './syntax';

function nameOfFunction(node: FunctionNode): string | undefined {
  if ('key' in node) return node.key.type === 'PrivateName' ? node.key.id.name : nameOf(node.key);
  return 'id' in node ? node.id?.name : undefined;
}

/** Parameters that the body declares again with `var`. They keep their values, also inside the generator. */
function redeclaredParameters({ params }: FunctionNode, own: readonly Node[]): string[] {
  const namesIn = (node: Node): string[] =>
    [...walk(node)].flatMap((each) => (each.type === 'Identifier' ? each.name : []));
  const declared = own.flatMap((node) =>
    node.type === 'VariableDeclaration' && node.kind === 'var'
      ? node.declarations.flatMap(({ id }) => namesIn(id))
      : [],
  );
  return params.flatMap((each) => {
    const id = each.type === 'AssignmentPattern' ? each.left : each;
    return id.type === 'Identifier' && declared.includes(id.name) ? id.name : [];
  });
}

/** In an async generator a plain `yield` awaits, so what it hands out is marked. */
function yieldSplices(node: Node): Splice[] {
  if (node.type !== 'YieldExpression') return [];
  if (!node.argument) return [{ at: endOf(node), text: ` ${ASYNC}.item()`, closes: true }];
  return around(node.argument, ` ${ASYNC}.${node.delegate ? 'items' : 'item'}((`, '))');
}

const hasOwnThis = (node: Node): boolean =>
  node.type === 'ClassBody' || (isFunction(node) && node.type !== 'ArrowFunctionExpression');

function usesArguments(nodes: readonly Node[]): boolean {
  const keyOf = (node: Node): Node | [] => {
    if (!('computed' in node) || node.computed || ('shorthand' in node && node.shorthand)) return [];
    return 'property' in node ? node.property : node.key;
  };
  const keys = new Set(nodes.flatMap(keyOf));
  return nodes.some((node) => node.type === 'Identifier' && node.name === 'arguments' && !keys.has(node));
}

function functionSplices(node: FunctionNode, source: string): Splice[] {
  const { body, generator } = node;
  const [all, own] = [[...walk(body, hasOwnThis)], ownNodes(body)];
  const usesSuper = all.some(({ type }) => type === 'Super');
  const self = usesSuper || all.some(({ type }) => type === 'ThisExpression') ? 'this' : 'undefined';
  const values = usesArguments(all) ? ',arguments' : '';
  // As a property it has the function's name in stack traces, without hiding that name from its body.
  const key = JSON.stringify(nameOfFunction(node) ?? '');
  const holder = usesSuper ? `{__proto__:${ASYNC}.parent((k)=>super[k]),*${key}()` : `{${key}:function*()`;
  const [start, end] = [`${ASYNC}.${generator ? 'stream' : 'run'}(${holder}`, `}[${key}].apply(${self}${values}))`];
  const kept = redeclaredParameters(node, own).join();
  const head = (token: string): Splice => replacing(source, startOf(node), startOf(body), token, '');
  const keywords = generator ? [head('async'), head('*')] : [head('async')];
  if (body.type !== 'BlockStatement') return [...keywords, ...around(body, `${start}{return(`, `)}${end}`)];
  return [
    ...keywords,
    ...(kept
      ? around(body, `{const __kept=[${kept}];return ${start}{var [${kept}]=__kept;`, `}${end}}`)
      : around(body, `{return ${start}`, `${end}}`)),
    ...own.flatMap(yieldSplices),
  ];
}

/** The loop goes over promises of the iterator's results, and its body begins by awaiting one. */
function loopSplices(node: ForOfStatement, source: string): Splice[] {
  const { left, right, body } = node;
  const written = source.slice(startOf(left), endOf(left));
  const assignment = `${withoutComments(written).replace(/\s+/g, ' ')}=__result.value`;
  const first = left.type === 'VariableDeclaration' ? assignment : `(${assignment})`;
  return [
    replacing(source, startOf(node), startOf(left), 'await', ''),
    { at: startOf(left), length: written.length, text: `const __turn ${written.replace(/[^\n]/g, '')}` },
    ...around(right, ` ${ASYNC}.turns((`, '))'),
    ...around(body, `{const __result=yield __turn;if(__result.done)break;${first};`, '}'),
  ];
}

export const awaits = (node: Node): boolean =>
  node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await);

export function asyncSplices(node: Node, source: string): Splice[] {
  if (isFunction(node)) return node.async ? functionSplices(node, source) : [];
  if (!awaits(node)) return [];
  if (node.type === 'ForOfStatement') return loopSplices(node, source);
  // It begins with a name, since a bracket would join it to a line before that has no semicolon.
  return [
    { at: startOf(node), length: 'await'.length, text: `${ASYNC}.value(yield(` },
    { at: endOf(node), text: '))', closes: true },
  ];
}
