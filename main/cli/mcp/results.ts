import { hasErrors } from '@diorama/engine/base/problem';
import { toPublicProblem } from '@diorama/engine/base/public-problem';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { problemOf, type Report } from '../report';

/** Of a list in an answer. More would only fill the assistant's context. */
const MAX_ITEMS = 300;

export const textResult = (text: string): CallToolResult => ({ content: [{ type: 'text', text }] });

/** A long list keeps its two ends, and `omitted` counts what it has lost. */
export function jsonResult(value: object): CallToolResult {
  const omitted: Record<string, number> = {};
  const entries = Object.entries(value).map(([key, item]) => {
    if (!Array.isArray(item) || item.length <= MAX_ITEMS) return [key, item];
    omitted[key] = item.length - MAX_ITEMS;
    return [key, item.toSpliced(MAX_ITEMS / 2, omitted[key])];
  });
  return textResult(
    JSON.stringify({ ...Object.fromEntries(entries), ...(Object.keys(omitted).length > 0 && { omitted }) }),
  );
}

/** What `--json` would print. */
export function reportResult({ result }: Report): CallToolResult {
  const problems = result.problems.map(toPublicProblem);
  return { ...jsonResult({ ...result, problems }), isError: hasErrors(problems) };
}

/** A failure comes as a list of problems too, with its file and line. */
export const guarded =
  <Given>(work: (given: Given) => Promise<CallToolResult>) =>
  (given: Given): Promise<CallToolResult> =>
    work(given).catch((error) => reportResult({ result: { problems: [problemOf(error)] } }));
