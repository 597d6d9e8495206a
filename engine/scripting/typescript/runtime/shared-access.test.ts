import { expect, test } from 'vitest';
import { startGame } from '../../../testing/projects';

const PARTS = `import { defineComponent, defineResource } from 'diorama';
  export const Health = defineComponent('Health', { points: 3 }), Score = defineResource({ total: 0 });`;

test("a script uses a system's resources, queries and components", async () => {
  const { step, log, problems } = await startGame(
    [
      { id: 'hero', components: [{ id: 'code', file: '/hero.ts' }] },
      { id: 'bat', components: [{ id: 'health', type: 'Health', points: 8 }] },
    ],
    {
      '/parts.ts': `${PARTS} import { defineSystem, Res } from 'diorama';
        export const show = defineSystem([Res(Score)], ({ total }) => console.log(total));`,
      '/hero.ts': `import { defineScript, getEntity, getResource, getWorld, query } from 'diorama';
        import { Health, Score } from './parts';
        export default defineScript({
          init() { getWorld().insert(getEntity(), Health, { points: 2 }); },
          update() {
            for (const [, { points }] of query(Health)) getResource(Score).total += points;
            getWorld().remove(getEntity('/bat'), Health);
          },
        });`,
    },
  );
  step(2);
  expect({ log, problems }).toEqual({ log: ['10', '12'], problems: [] });
});

test("a system reads input actions, and reads, writes, adds and removes a script's self", async () => {
  const { game, step, log, problems } = await startGame(
    [
      { id: 'logic', components: [{ id: 'code', file: '/logic.ts' }] },
      { id: 'hero', components: [{ id: 'code', file: '/hero.ts', lives: 5 }] },
    ],
    {
      '/hero.ts': `import { defineScript } from 'diorama';
        export default defineScript({ properties: { lives: 3 }, final: (self) => console.log('left', self.lives) });`,
      '/logic.ts': `import { Actions, defineSystem, GetWorld, Query, Res } from 'diorama'; import Hero from './hero';
        export const hurt = defineSystem([Query(Hero), Res(Actions), GetWorld()], (heroes, actions, world) => {
          if (actions.isPressed('key_space')) world.insert(world.spawn('twin'), Hero);
          for (const [entity, self] of heroes) {
            self.lives += actions.axis('key_space', 'key_up');
            if (actions.isReleased('key_space')) world.remove(entity, Hero);
          }
        });`,
    },
  );
  step();
  game.step([{ down: 'Space' }]);
  game.step([{ up: 'Space' }]);
  expect({ log, problems }).toEqual({ log: ['left 4', 'left 2'], problems: [] });
});
