import { expect, it } from 'vitest';
import type { Problem } from '../base/problem';
import { startGame } from '../testing/projects';

async function problemsOf(type: string, file: string, files: Record<string, string>) {
  const { game, step } = await startGame([{ id: 'hero', components: [{ id: 'code', type, file }] }], files);
  const problems: Problem[] = [];
  game.problems.subscribe((problem) => problems.push(problem));
  step(2);
  return problems;
}

it('a Lua error lists the calls that led to it, innermost first', async () => {
  const [problem] = await problemsOf('script', '/hero.lua', {
    '/hero.lua': 'local rules = require "rules"\nfunction update(self)\n  rules.hurt(self)\nend',
    '/rules.lua': 'local M = {}\nfunction M.hurt(who)\n  who.hp = who.hp - 1\nend\nreturn M',
  });
  expect(problem.stack).toEqual([
    { file: '/rules.lua', line: 3, name: 'M.hurt' },
    { file: '/hero.lua', line: 3, name: 'update' },
  ]);
});

it('the stack of an error out of a coroutine starts where it was raised', async () => {
  const [problem] = await problemsOf('script', '/hero.lua', {
    '/hero.lua': 'local run = coroutine.wrap(function()\n  error("no")\nend)\nfunction update()\n  run()\nend',
  });
  expect(problem.stack?.map(({ line }) => line)).toEqual([2, 5]);
});

it('a TypeScript error lists them too, through the engine and past ten calls', async () => {
  const [problem] = await problemsOf('module', '/hero.ts', {
    '/hero.ts': `import { defineScript } from 'diorama';
import { hurt } from './my rules';
export default defineScript({ update() {
  hurt(12);
} });`,
    '/my rules.ts': `import { go } from 'diorama';
export function hurt(depth: number) {
  if (depth > 0) hurt(depth - 1);
  go.delete('/nobody');
}`,
  });
  expect(problem.stack).toHaveLength(14);
  expect([problem.stack?.[0], problem.stack?.at(-1)]).toEqual([
    { file: '/my rules.ts', line: 4, name: 'hurt' },
    { file: '/hero.ts', line: 4, name: 'update' },
  ]);
});
