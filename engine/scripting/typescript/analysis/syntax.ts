import type { Function as FunctionNode, Node } from '@babel/types';

export const lineOf = (node: Node): number => node.loc?.start.line ?? 1;

/** A declaration that cannot be read without running it. */
export class DeclarationError extends Error {
  readonly line: number;

  constructor(node: Node, message: string) {
    super(message);
    this.line = lineOf(node);
  }
}

const isNode = (value: unknown): value is Node => typeof (value as Node | undefined)?.type === 'string';

/** Every node of a tree, parents first, in source order. It leaves out the children of those that it `skips`. */
export function* walk(root: Node, skips?: (node: Node) => boolean): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (skips?.(node)) continue;
    const children = Object.entries(node).flatMap(([key, value]) => (key.endsWith('Comments') ? [] : value));
    for (const child of children.reverse()) if (isNode(child)) pending.push(child);
  }
}

const FUNCTIONS = new Set([
  'FunctionDeclaration',
  'FunctionExpression',
  'ArrowFunctionExpression',
  'ObjectMethod',
  'ClassMethod',
  'ClassPrivateMethod',
]);

export const isFunction = (node: Node): node is FunctionNode => FUNCTIONS.has(node.type);

/** The nodes of a program or a function's body, without the insides of the functions in it. */
export const ownNodes = (root: Node): Node[] => [...walk(root, isFunction)];

/** Without any `as`, `satisfies` or `!` around it. */
export function unwrapped(node: Node): Node {
  const isWrapper =
    node.type === 'TSAsExpression' ||
    node.type === 'TSTypeAssertion' ||
    node.type === 'TSSatisfiesExpression' ||
    node.type === 'TSNonNullExpression';
  return isWrapper ? unwrapped(node.expression) : node;
}

/** The comment just above a node, as one line. */
export function docOf({ leadingComments, loc }: Node): string | undefined {
  const comment = leadingComments?.at(-1);
  const isAttached = comment && (comment.loc?.end.line ?? 0) >= (loc?.start.line ?? 0) - 1;
  return isAttached
    ? comment.value
        .replace(/^\s*\*+/gm, '')
        .replace(/\s+/g, ' ')
        .trim()
    : undefined;
}
