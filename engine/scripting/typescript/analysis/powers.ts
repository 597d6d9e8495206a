import type { Node } from '@babel/types';
import { POWERS } from '../schema';
import { around, endOf, replacing, type Splice, startOf } from './splices';
import { unwrapped } from './syntax';

/** The source of a target that can be evaluated twice, since that runs no code. */
function plainTarget(target: Node): string | undefined {
  if (target.type === 'Identifier') return target.name;
  if (target.type !== 'MemberExpression') return undefined;
  const [object, key] = [unwrapped(target.object), unwrapped(target.property)];
  const owner =
    object.type === 'Identifier' ? object.name : { ThisExpression: 'this', Super: 'super' }[object.type as string];
  if (owner === undefined) return undefined;
  if (key.type === 'PrivateName') return `${owner}.#${key.id.name}`;
  if (key.type === 'NumericLiteral') return `${owner}[${key.value}]`;
  if (key.type === 'Identifier') return target.computed ? `${owner}[${key.name}]` : `${owner}.${key.name}`;
  return undefined;
}

/** Turns `object[key]` into an expression whose value is that place, to read and write. */
function placeSplices(target: Node): Splice[] {
  if (target.type !== 'MemberExpression') return [];
  const { object, property } = target;
  if (object.type === 'Super')
    return [
      {
        at: startOf(object),
        length: 'super'.length,
        text: `${POWERS}.places(0,(_,k)=>super[k],(_,k,v)=>super[k]=v)`,
      },
    ];
  if (property.type !== 'PrivateName') return around(object, `${POWERS}.places((`, '))');
  const name = `#${property.id.name}`;
  return [
    ...around(object, `${POWERS}.places((`, `),(o)=>o.${name},(o,_,v)=>o.${name}=v)`),
    { at: startOf(property), length: 1, text: '' },
  ];
}

/** `**` is the JavaScript engine's own, and differs between engines in the last bit. */
export function powerSplices(node: Node, source: string): Splice[] {
  const isPower =
    (node.type === 'BinaryExpression' && node.operator === '**') ||
    (node.type === 'AssignmentExpression' && node.operator === '**=');
  if (!isPower) return [];
  const operator = (text: string): Splice =>
    replacing(source, endOf(node.left), startOf(node.right), node.operator, text);
  if (node.type === 'BinaryExpression') return [...around(node, `${POWERS}.of(`, ')'), operator(',')];
  const target = unwrapped(node.left);
  const plain = plainTarget(target);
  if (plain !== undefined) return [...around(node, `${plain}=${POWERS}.of(`, ')'), operator(',')];
  return [...around(node, `${POWERS}.raise(`, ')'), operator(')('), ...placeSplices(target)];
}
