import { expect, test } from 'vitest';
import { importDefold, inkedPng, playDefold } from '../../testing/defold';
import { embedded, instance, linked } from '../../testing/defold-text';
import { SKELETON, SPINE_RUNTIME } from '../../testing/extensions';
import { BOX_RIV } from '../../testing/riv';

const ARM = instance(
  'go',
  embedded('arm', 'spinemodel', 'spine_scene: "/arm.spinescene" default_animation: "raise" skin: "other"') +
    linked('script', '/a.script'),
);
const ARM_FILES = {
  '/arm.spinescene': 'spine_json: "/arm.spinejson" atlas: "/arm.atlas"',
  '/arm.spinejson': SKELETON,
  '/arm.atlas': 'images { image: "/art/left.png" } images { image: "/art/right.png" }',
  '/art/left.png': inkedPng(4, 4),
  '/art/right.png': inkedPng(4, 2),
  '/a.script': 'function on_message(self, id, message) print(id, message.event_id) end',
};

test("a Spine model plays, with the pictures of Defold's atlas as its pages", async () => {
  const { problems, lines } = await playDefold(ARM, { ...ARM_FILES, '/spine-core.min.js': SPINE_RUNTIME }, 40);
  expect([problems, lines()]).toEqual([[], ['hash: [spine_event] hash: [wave]']]);
});

test("without Spine's runtime the model still comes in, and the report says what it needs", async () => {
  const { notes, json } = await importDefold(ARM, ARM_FILES);
  expect(notes).toEqual([expect.stringMatching(/game.project.*choose it as spineRuntime/)]);
  expect(json('/main.scene.json').objects[0].components).toContainEqual(expect.objectContaining({ type: 'spine' }));
});

test('a Rive model comes in, and turns the extension on', async () => {
  const { notes, check, json } = await importDefold(
    instance('go', embedded('box', 'rivemodel', 'scene: "/box.rivescene"')),
    {
      '/box.rivescene': 'scene: "/box.riv"',
      '/box.riv': BOX_RIV,
    },
  );
  expect([notes, check(), json('/diorama.json').rive]).toEqual([[], [], true]);
  expect(json('/main.scene.json').objects[0].components).toEqual([{ id: 'box', type: 'rive', scene: '/box.riv' }]);
});
