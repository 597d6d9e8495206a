import { expect, test } from 'vitest';
import { RENDER_STATE } from '../../features/render-script/state';
import { importDefold } from '../../testing/defold';
import { renderScriptOf } from '../../testing/defold-rules';
import { instance, linked } from '../../testing/defold-text';
import { type Files, startGame } from '../../testing/projects';

const OLDER = 'rotation { x: 0.0 y: 0.0 z: 0.0 w: 1.0 }';
const ACQUIRE = 'msg.post("#camera", "acquire_camera_focus")';

const importCamera = (rest: string, init: string, files: Files = {}, fov = 0.7854) =>
  importDefold(
    instance('eye', linked('script', '/a.script') + linked('camera', '/a.camera', rest), 'position { x: 100 y: 50 }'),
    { '/a.script': `function init() ${init} end`, '/a.camera': `fov: ${fov}`, ...files },
  );

test.each([
  ['an older game', OLDER, ACQUIRE, {}, '/builtins/render/older.render.lua'],
  ['a file of a newer editor', '', ACQUIRE, {}, undefined],
  ['a game that does not ask for its camera', OLDER, '', {}, undefined],
  [
    'one that asks for its projection',
    OLDER,
    `${ACQUIRE} msg.post("@render:", "use_camera_projection")`,
    {},
    undefined,
  ],
  ['one with a render script', OLDER, ACQUIRE, renderScriptOf(''), '/a.render.lua'],
])('only an older game gets the older render script, and is told: %s', async (_, rest, init, files, script) => {
  const { json, notes } = await importCamera(rest, init, files);
  expect(json('/diorama.json').renderScript).toBe(script);
  expect(notes).toEqual(script?.includes('older') ? [expect.stringContaining('before 1.9.6')] : []);
});

test.each([
  ['', [100, 50, 1060, 690]],
  ['msg.post("@render:", "use_fixed_projection", { zoom = 2 })', [340, 210, 820, 530]],
])('its camera stands at the bottom left of the design size: %s', async (message, seen) => {
  const { made } = await importCamera(OLDER, `${ACQUIRE} ${message}`);
  const { game, step, problems } = await startGame([], made);
  step(2);
  const { view, projection } = game.resource(RENDER_STATE).recorded.find(({ op }) => op === 'draw').pen;
  const edge = (axis: number, side: number) =>
    Math.round((side - projection[12 + axis]) / projection[axis * 5] - view[12 + axis]);
  expect({ seen: [edge(0, -1), edge(1, -1), edge(0, 1), edge(1, 1)], problems }).toEqual({ seen, problems: [] });
});

test('a field of view of 45 is in radians, and goes round', async () => {
  const { json } = await importCamera('', '', {}, 45);
  expect(json('/main.scene.json').objects[0].components[1].fov).toBeCloseTo(58.31, 2);
});
