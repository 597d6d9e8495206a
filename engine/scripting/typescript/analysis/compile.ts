import type { Node } from '@babel/types';
import { transform } from 'sucrase';
import { LOOP_GUARD } from '../schema';
import { walk } from './syntax';

/** Replaces `length` characters at `at`. */
interface Splice {
  at: number;
  length?: number;
  text: string;
}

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

function splicesFor(node: Node, source: string): Splice[] {
  const [start, end] = [node.start ?? 0, node.end ?? 0];
  if (LOOPS.includes(node.type)) {
    const { body } = node as Node & { body: Node };
    return [
      { at: body.start ?? 0, text: `{${guardOf(node)}` },
      { at: body.end ?? 0, text: '}' },
    ];
  }
  const isPower =
    (node.type === 'BinaryExpression' && node.operator === '**') ||
    (node.type === 'AssignmentExpression' && node.operator === '**=');
  if (!isPower) return [];
  // The operator is the engine's own, and differs between engines; the game's Math.pow does not.
  const leftEnd = node.left.end ?? 0;
  const between = source
    .slice(leftEnd, node.right.start ?? 0)
    .replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));
  const at = leftEnd + between.indexOf('**');
  const target = node.type === 'AssignmentExpression' ? `${source.slice(start, at).replace(/\s+/g, ' ')}=` : '';
  return [
    { at: start, text: `${target}Math.pow(` },
    { at, length: node.operator.length, text: ',' },
    { at: end, text: ')' },
  ];
}

/** CommonJS with a guard in every loop. Every line stays on its line, so errors need no source map. */
export function compile(source: string, nodes: readonly Node[]): string {
  // Nodes come parents first, so at one place what closes goes inside out, and then what opens goes outside in.
  const splices = nodes.flatMap((node, order) =>
    splicesFor(node, source).map((splice) => ({ ...splice, rank: /^[})]$/.test(splice.text) ? -order - 1 : order })),
  );
  let guarded = '';
  let copied = 0;
  for (const { at, length = 0, text } of splices.sort((a, b) => a.at - b.at || a.rank - b.rank)) {
    guarded += source.slice(copied, at) + text;
    copied = at + length;
  }
  return transform(guarded + source.slice(copied), { transforms: ['typescript', 'imports'], disableESTransforms: true })
    .code;
}
