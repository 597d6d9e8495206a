import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { createRandom, nextUint32 } from '../base/math/random';
import { describeProblem } from '../base/problem';
import { type ImportOptions, runImport } from '../import/run';
import { memorySource } from '../import/source';
import { bytesOf, createProject, type Files, MAIN, startGame } from './projects';

/** Imports `path` from files in memory. `check` lists what is wrong with the result, as a project. */
export async function importFiles(sources: Files, path: string, options?: ImportOptions) {
  const source = memorySource(
    new Map(Object.entries(sources).map(([name, content]) => [name, async () => bytesOf(content)])),
  );
  const result = await runImport(source, path, options);
  const made = Object.fromEntries(result.files);
  const text = (file: string) => new TextDecoder().decode(made[file]);
  const check = () => createProject([], made).index.problems().map(describeProblem);
  return { ...result, made, text, json: (file: string) => JSON.parse(text(file)), check };
}

const HOSTILE = ['-1', '0', '1e999', '99999999999', '""', '"../../x"', '{', '}', '[', '"', '\\', 'null', '__proto__'];

/** A copy with a few seeded faults: changed bytes, cuts, repeats and hostile words. */
export function mutated(content: unknown, seed: number): Uint8Array {
  const random = createRandom(seed);
  const below = (count: number) => nextUint32(random) % Math.max(1, count);
  let bytes = Buffer.from(bytesOf(content));
  for (let left = 1 + below(3); left > 0; left--) {
    const from = below(bytes.length);
    const to = from + below(24);
    const token = /"[^"\n]*"|[\w.-]+/.exec(bytes.toString('latin1', from, from + 200));
    const [start, end] = token ? [from + token.index, from + token.index + token[0].length] : [from, to];
    const word = Buffer.from(HOSTILE[below(HOSTILE.length)]);
    const edits = [
      [bytes.subarray(0, from), Buffer.of(below(256)), bytes.subarray(from + 1)],
      [bytes.subarray(0, from), bytes.subarray(to)],
      [bytes.subarray(0, to), bytes.subarray(from)],
      [bytes.subarray(0, from)],
      ...Array(4).fill([bytes.subarray(0, start), word, bytes.subarray(end)]),
    ];
    bytes = Buffer.concat(edits[below(edits.length)]);
  }
  return bytes;
}

/** What JavaScript says when code trips over input that it did not check. */
export const CRASH =
  /(?<!Lua )Cannot (read|set|convert|destructure|use)|is not (a function|iterable|defined)|call stack|Invalid (array|string|typed array|count)|out of (range|bounds)/i;

export const blankPng = (width: number, height: number) => PNG.sync.write(new PNG({ width, height }));

/** Takes a few steps of the scene that an import made, with this Lua in the last one. Any problem fails the test. */
export async function playImported({ made, json, mainScene }, lua?: string) {
  const { objects } = json(mainScene);
  const probe = lua ? [{ id: 'probe', components: [{ id: 'script', file: '/probe.lua' }] }] : [];
  const script = `local n = 0 function update() n = n + 1 if n == 3 then ${lua ?? ''} end end`;
  const run = await startGame([], {
    ...made,
    [MAIN]: { format: 1, objects: [...objects, ...probe] },
    '/probe.lua': script,
  });
  run.step(3);
  expect(run.problems).toEqual([]);
  return run;
}

/** However one file is damaged, the import either refuses with nothing made, or makes a project that has no errors. */
export async function expectSurvivesDamage(sources: Files, path: string, damaged = path) {
  let refusals = 0;
  for (let seed = 1; seed <= Number(process.env.MUTATIONS ?? 150); seed++) {
    const result = await importFiles({ ...sources, [damaged]: mutated(sources[damaged], seed) }, path);
    const error = result.problems.find(({ severity }) => severity === 'error');
    expect(error?.message ?? '', `seed ${seed}`).not.toMatch(CRASH);
    expect(
      error ? [...result.files.keys()] : result.check().filter((line) => line.includes(': error: ')),
      `seed ${seed}`,
    ).toEqual([]);
    if (error) refusals++;
  }
  expect(refusals).toBeGreaterThan(10);
}
