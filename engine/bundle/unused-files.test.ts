import { expect, it } from 'vitest';
import { createProject } from '../testing/projects';
import { unusedFiles } from './unused-files';

it('lists what nothing uses, and not what code, a prefab, a type or a scene outside the game does', async () => {
  const showing = (image) => ({
    format: 1,
    objects: [{ id: 'a', components: [{ id: 'look', type: 'sprite', image }] }],
  });
  const objects = [
    { id: 'a', prefab: '/used.prefab.json' },
    {
      id: 'b',
      components: [
        { id: 'lua', file: '/a.lua' },
        { id: 'ts', file: '/a.ts' },
        { id: 'own', type: 'health' },
      ],
    },
  ];
  const source = createProject(objects, {
    '/used.prefab.json': showing('/in-prefab.png'),
    '/spare.scene.json': showing('/in-spare.png'),
    '/a.lua': 'require("lib")\nlocal picture = "/in-code.png"',
    '/lib.lua': 'return {}',
    '/a.ts':
      "import { defineScript } from 'diorama'; import n from './n.json'; export default defineScript({ init() { console.log(n); } });",
    '/health.ts':
      "import { defineComponent } from 'diorama'; export const Health = defineComponent('health', { hp: 1 });",
    '/n.json': '1',
    '/README.md': '',
    ...Object.fromEntries(
      ['in-prefab', 'in-spare', 'in-code', 'orphan'].map((name) => [`/${name}.png`, new Uint8Array(1)]),
    ),
  });
  expect((await unusedFiles(source.index, source)).sort()).toEqual(['/orphan.png', '/spare.scene.json']);
});
