import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { Compiler } from 'inkjs/full';

const INSTALLED = join(import.meta.dirname, '../../node_modules');

/** Copies the real inkjs and simplex-noise into a project, without their source maps. */
export function installStoryPackages(dir: string): void {
  for (const name of ['inkjs', 'simplex-noise'])
    cpSync(join(INSTALLED, name), join(dir, 'node_modules', name), {
      recursive: true,
      filter: (path) => !path.endsWith('.map'),
    });
}

const INK = `VAR gold = 0
The road forks.
* [Go left] A troll blocks the way. -> bridge
* [Go right] You are home. -> END
= bridge
~ gold = RANDOM(1, 1000)
* [Pay] You pay {gold} coins. -> END
* [Run] You run. -> END`;

/** The compiled story, as Inky exports it: with a byte-order mark. */
export const storyJson = (): string => `\uFEFF${new Compiler(INK).Compile().ToJson()}`;
