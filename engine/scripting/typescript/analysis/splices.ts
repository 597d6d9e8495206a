import type { Node } from '@babel/types';

/** Replaces `length` characters at `at`. It never adds or removes a line. */
export interface Splice {
  at: number;
  length?: number;
  text: string;
  /** It ends what an earlier splice of the same node began. */
  closes?: true;
}

export const startOf = (node: Node): number => node.start ?? 0;
export const endOf = (node: Node): number => node.end ?? 0;

export const around = (node: Node, before: string, after: string): Splice[] => [
  { at: startOf(node), text: before },
  { at: endOf(node), text: after, closes: true },
];

/** With spaces in place of comments. It is for a stretch of source that has no strings. */
export const withoutComments = (text: string): string =>
  text.replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, (comment) => ' '.repeat(comment.length));

/** Replaces the first `token` between two places. */
export function replacing(source: string, from: number, to: number, token: string, text: string): Splice {
  return { at: from + withoutComments(source.slice(from, to)).indexOf(token), length: token.length, text };
}

/** `byNode` has each node's splices, parents first. A splice inside a stretch that another replaces is dropped. */
export function applySplices(source: string, byNode: readonly Splice[][]): string {
  // At one place, what closes goes inside out, and then what opens goes outside in.
  const ranked = byNode
    .flat()
    .map((splice, order) => ({ ...splice, rank: splice.closes ? -order - 1 : order }))
    .sort((a, b) => a.at - b.at || a.rank - b.rank);
  let result = '';
  let copied = 0;
  for (const { at, length = 0, text } of ranked) {
    if (at < copied) continue;
    result += source.slice(copied, at) + text;
    copied = at + length;
  }
  return result + source.slice(copied);
}
