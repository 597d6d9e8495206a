import { expect, test } from 'vitest';
import { LIT_MATERIAL } from '../../assets/material/authoring';
import { printed, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';
import { lightUniforms } from './lights';

const light = (id, values, rest = {}) => ({ id, ...rest, components: [{ id: 'light', type: 'light', ...values }] });
const rounded = (numbers) => numbers.map((number) => Math.round(number * 1000) / 1000 + 0);

test('ambient lights add up, and the others are listed with their place, aim and reach', async () => {
  const { game } = await startGame([
    light('a', { lightType: 'ambient', color: [1, 0.5, 0], intensity: 0.5 }),
    light('b', { lightType: 'ambient', color: [0, 0, 1], intensity: 0.25 }),
    light('off', { enabled: false }),
    light(
      'spot',
      { lightType: 'spot', range: 100, intensity: 3, outerConeAngle: 90 },
      { position: [1, 2, 3], rotation: [90, 0, 0], scale: [4, -2, 3] },
    ),
  ]);
  const uniforms = lightUniforms(game.worlds, 1, [0, 0, 0]);
  expect(uniforms.light_info).toEqual([0.5, 0.25, 0.25, 1]);
  expect(uniforms['lights[0].position']).toEqual([1, 2, 3, 1]);
  expect(rounded(uniforms['lights[0].direction_range'])).toEqual([0, 1, 0, 200]);
  expect(rounded(uniforms['lights[0].params'])).toEqual([2, 3, 0.524, 1.571]);
});

test('of too many lights, the nearest come first', async () => {
  const { game } = await startGame(
    Array.from({ length: 80 }, (_, i) => light(`l${i}`, {}, { position: [i * 100, 0] })),
  );
  const uniforms = lightUniforms(game.worlds, 1, [7900, 0, 0]);
  expect([uniforms.light_info[3], uniforms['lights[0].position'][0]]).toEqual([64, 7900]);
});

test('scripts animate a light and switch it off', async () => {
  const components = [{ id: 'lamp', type: 'light' }];
  expect(await printed('print(go.get("#lamp", "range"), go.get("#lamp", "outer_cone_angle"))', { components })).toEqual(
    ['300 60'],
  );
  const { game, step } = await startLua(
    `function init() go.animate("#lamp", "intensity", go.PLAYBACK_ONCE_FORWARD, 3, go.EASING_LINEAR, 1, 0, function() msg.post("#lamp", "disable") end) end`,
    { components },
  );
  step(30);
  expect(lightUniforms(game.worlds, 1, [0, 0, 0])['lights[0].params'][1]).toBeCloseTo(2);
  step(31);
  expect(lightUniforms(game.worlds, 1, [0, 0, 0])).toEqual({ has_lights: 1, light_info: [0, 0, 0, 0] });
});

test('a game carries the built-in material that it names, and no other', async () => {
  const { game } = await startGame([{ id: 'a', components: [{ id: 's', type: 'sprite', material: LIT_MATERIAL }] }]);
  expect(Object.keys(game.bundle.data)).toEqual([LIT_MATERIAL]);
  expect(
    Object.keys(game.bundle.texts)
      .map((path) => path.split('/').pop())
      .sort(),
  ).toEqual(['lighting.glsl', 'lit.frag', 'lit.vert', 'normal_map.glsl', 'shadows.glsl']);
});
