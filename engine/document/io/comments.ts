import type { Node } from 'jsonc-parser';
import { type Comment, type CommentedText, type CommentPlace, parseJsonTree } from './comment-reader';
import { alignJson, membersOf, propertyNameOf, type Rekeyed } from './json-alignment';

/** One version of a file, whose comments are to be carried into another. */
export interface CommentSource extends CommentedText {
  rekeyed?: Rekeyed;
}

/** The comments of each value of the text that is being written. */
type CommentsByNode = Map<Node, Comment[]>;

const spansLines = (text: string, { offset, length }: Node): boolean =>
  text.slice(offset, offset + length).includes('\n');
const containerOf = ({ parent }: Node): Node | undefined => (parent?.type === 'property' ? parent.parent : parent);

/**
 * Where a comment goes in the new text. One beside a field that has gone, as a reset field does, stays at the end of
 * what held the field. One on or inside a deleted object, component or other item of a list goes with it.
 */
function carry(comment: Comment, counterparts: ReadonlyMap<Node, Node>): Comment | undefined {
  let node = comment.node;
  while (!counterparts.has(node)) {
    if (node.type === 'object' && node.parent?.type === 'array') return undefined;
    node = containerOf(node) as Node;
  }
  const target = counterparts.get(node) as Node;
  const place = node === comment.node ? comment.place : 'closing';
  const needsBrackets = place === 'opening' || place === 'closing';
  return { ...comment, node: target, place: needsBrackets && !target.children ? 'above' : place };
}

/** `reached` are the values of the new text that the source has too. */
function carryAll(source: CommentSource, text: string, root: Node): { byNode: CommentsByNode; reached: Set<Node> } {
  const counterparts = alignJson(source.root, root, source.rekeyed);
  const byNode: CommentsByNode = new Map();
  for (const comment of source.comments) {
    const carried = carry(comment, counterparts);
    if (!carried) continue;
    // Beside an object that was written on one line, a comment reads as its heading, and not as a note on its bracket.
    if (carried.place === 'beside' && !spansLines(source.text, comment.node) && spansLines(text, carried.node))
      carried.place = 'opening';
    byNode.set(carried.node, [...(byNode.get(carried.node) ?? []), carried]);
  }
  return { byNode, reached: new Set(counterparts.values()) };
}

/** A line comment ends its line, so those after it are left over for lines of their own. */
function splitAtLineEnd(texts: string[]): [onLine: string, rest: string[]] {
  const count = texts.findIndex((text) => text.startsWith('//')) + 1 || texts.length;
  return [texts.slice(0, count).reduce((line, text) => `${line} ${text}`, ''), texts.slice(count)];
}

/** Writes `text` again with the comments in it. Only a list of numbers that has some inside changes its layout. */
function print(text: string, root: Node, byNode: CommentsByNode): string {
  const holders = new Set<Node>();
  for (const commented of byNode.keys())
    for (let node = containerOf(commented); node && !holders.has(node); node = containerOf(node)) holders.add(node);
  const at = (node: Node, place: CommentPlace): string[] =>
    (byNode.get(node) ?? []).filter((comment) => comment.place === place).map((comment) => comment.text);
  const indented = (comment: string, indent: string): string => comment.replace(/\n(?=.)/g, `\n${indent}`);
  const lines = (comments: string[], indent: string): string =>
    comments.map((comment) => `${indent}${indented(comment, indent)}\n`).join('');

  const printValue = (node: Node, indent: string): string => {
    const [opening, closing] = [at(node, 'opening'), at(node, 'closing')];
    const plain = text.slice(node.offset, node.offset + node.length);
    if (!holders.has(node) && opening.length + closing.length === 0) return plain;
    const inner = `${indent}  `;
    const [heading, rest] = splitAtLineEnd(opening);
    const members = membersOf(node).map((member, i, all) => printMember(member, inner, i < all.length - 1 ? ',' : ''));
    const body = lines(rest, inner) + members.join('') + lines(closing, inner);
    return `${plain[0]}${indented(heading, indent)}\n${body}${indent}${plain.at(-1)}`;
  };
  const printMember = (node: Node, indent: string, comma: string): string => {
    const name = propertyNameOf(node);
    const [note, rest] = splitAtLineEnd(at(node, 'beside'));
    const lead =
      lines([...at(node, 'above'), ...rest], indent) + indent + (name === undefined ? '' : `${JSON.stringify(name)}: `);
    return `${lead}${printValue(node, indent)}${comma}${indented(note, indent)}\n`;
  };
  return printMember(root, '', '') + lines(at(root, 'below'), '');
}

/** `text`, which is in the editor's layout, with each comment of `source` beside the thing that it was written beside. */
export function withComments(text: string, source: CommentedText): string {
  const root = parseJsonTree(text);
  return print(text, root, carryAll(source, text, root).byNode);
}

/**
 * `text`, the result of a merge, with the comments of the base, ours and theirs. One that either side has added is there,
 * and one that either has removed is not. Where both have reworded one, both wordings stay.
 */
export function withMergedComments(text: string, sources: readonly CommentSource[]): string {
  const root = parseJsonTree(text);
  const [base, ours, theirs] = sources.map((source) => carryAll(source, text, root));
  const merged: CommentsByNode = new Map();
  for (const node of new Set([...ours.byNode.keys(), ...theirs.byNode.keys()])) {
    const has = ({ byNode }: typeof base, comment: Comment): boolean =>
      byNode.get(node)?.some((other) => other.text === comment.text) ?? false;
    // A side that deleted the whole thing, which a conflict has kept, says nothing about its comments.
    const isRemovedBy = (side: typeof base, comment: Comment): boolean =>
      has(base, comment) && side.reached.has(node) && !has(side, comment);
    merged.set(node, [
      ...(ours.byNode.get(node) ?? []).filter((comment) => !isRemovedBy(theirs, comment)),
      ...(theirs.byNode.get(node) ?? []).filter((comment) => !has(ours, comment) && !isRemovedBy(ours, comment)),
    ]);
  }
  return print(text, root, merged);
}
