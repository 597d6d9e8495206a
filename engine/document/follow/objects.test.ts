import { expect, test } from 'vitest';
import { scripted } from '../../testing/lua';
import { createProject, MAIN } from '../../testing/projects';

test('renaming an object points out where scripts may name it, and not where they name a group of the same name', () => {
  const lines = [
    'physics.raycast(a, b, { "wall", "enemy" })',
    'x = message.other_group == hash("enemy")',
    'go.delete("enemy")',
  ];
  const { project } = createProject([{ id: 'enemy' }, scripted('hero', '/a.lua')], {
    '/diorama.json': { format: 2, collisionGroups: [{ name: 'enemy' }] },
    '/a.lua': `function update() ${lines.join('\n')} end`,
  });
  const result = project.execute([{ op: 'rename', object: 'enemy', to: 'slime' }], { document: MAIN });
  expect(result).toMatchObject({ ok: true, warnings: [{ file: '/a.lua', line: 3 }] });
});
