import { type Node, parseTree, visit } from 'jsonc-parser';
import { membersOf } from './json-alignment';

/**
 * Where a comment stands by its value: on the lines `above` it, `beside` its end, beside the `opening` bracket of a list
 * or an object, or on the lines before the `closing` one. Only the whole file has comments `below` it.
 */
export type CommentPlace = 'above' | 'beside' | 'opening' | 'closing' | 'below';

export interface Comment {
  node: Node;
  place: CommentPlace;
  /** With its slashes. The later lines of a block are without the indent of its first. */
  text: string;
}

export interface CommentedText {
  text: string;
  root: Node;
  comments: Comment[];
}

export const parseJsonTree = (text: string): Node => parseTree(text, [], { allowTrailingComma: true }) as Node;

/** For valid JSON, in which a slash outside a string can only start a comment. */
export function hasComments(text: string): boolean {
  if (!text.includes('//') && !text.includes('/*')) return false;
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\//g)) if (token === '/') return true;
  return false;
}

const endOf = ({ offset, length }: Node): number => offset + length;

/** The first of `children` that ends after `offset`, or their count. */
function indexAfter(children: readonly Node[], offset: number): number {
  let [low, high] = [0, children.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(children[middle]) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

const valueIn = (child: Node): Node => (child.type === 'property' ? membersOf(child)[1] : child);

function placeWithin(text: string, container: Node, start: number, end: number): Omit<Comment, 'text'> {
  const children = container.children ?? [];
  const index = indexAfter(children, start);
  const [previous, next]: (Node | undefined)[] = [children[index - 1], children[index]];
  if (next && next.offset < start) {
    const value = valueIn(next);
    // Before the value, it is between a name and what that names.
    return value.offset < start ? placeWithin(text, value, start, end) : { node: value, place: 'above' };
  }
  const before = text.slice(previous ? endOf(previous) : container.offset, start);
  const leadsNext = next && !text.slice(end, next.offset).includes('\n') && (!previous || before.includes(','));
  if (before.includes('\n') || leadsNext)
    return next ? { node: valueIn(next), place: 'above' } : { node: container, place: 'closing' };
  return previous ? { node: valueIn(previous), place: 'beside' } : { node: container, place: 'opening' };
}

function dedented(text: string, start: number, end: number): string {
  const comment = text.slice(start, end).trimEnd();
  if (!comment.includes('\n')) return comment;
  const indent = text.slice(text.lastIndexOf('\n', start) + 1, start).search(/\S|$/);
  return comment.replace(new RegExp(`\\r?\\n[ \\t]{0,${indent}}`, 'g'), '\n');
}

/** Each comment of a valid JSON text, in order, with the value that it was written beside. */
export function readComments(text: string): CommentedText {
  const root = parseJsonTree(text);
  const comments: Comment[] = [];
  const onComment = (start: number, length: number): void => {
    const isOutside = start < root.offset || start >= endOf(root);
    const spot: Omit<Comment, 'text'> = isOutside
      ? { node: root, place: start < root.offset ? 'above' : 'below' }
      : placeWithin(text, root, start, start + length);
    comments.push({ ...spot, text: dedented(text, start, start + length) });
  };
  visit(text, { onComment }, { allowTrailingComma: true });
  return { text, root, comments };
}
