import { expect, test } from 'vitest';
import { startLua } from '../../../testing/lua';

test('flipping mirrors a shape, once however often it is asked for, and can be undone', async () => {
  const source = `
    local function corner()
      for _, x in ipairs({ 100, -100 }) do for _, y in ipairs({ 50, -50 }) do
        if physics.raycast(vmath.vector3(x - 20, y, 0), vmath.vector3(x + 20, y, 0)) then print(x, y) end
      end end
    end
    function init()
      corner()
      physics.set_hflip("#body", true) physics.set_hflip("#body", true) corner()
      physics.set_vflip("#body", true) corner()
      physics.set_hflip("#body", false) corner()
    end`;
  const shapes = [{ type: 'circle', radius: 10, position: [100, 50] }];
  const { step, log, problems } = await startLua(source, {
    components: [{ id: 'body', type: 'collisionObject', bodyType: 'kinematic', shapes }],
  });
  step(1);
  expect(problems).toEqual([]);
  expect(log).toEqual(['100\t50', '-100\t50', '-100\t-50', '100\t-50']);
});

test('update_mass changes what an impulse does', async () => {
  const source = `
    function init()
      physics.update_mass("#body", 4)
      physics.apply_impulse(vmath.vector3(100, 0, 0))
      print(("%.0f"):format(physics.get_velocity().x))
    end`;
  const { step, log, problems } = await startLua(source, { components: [{ id: 'body', type: 'collisionObject' }] });
  step(1);
  expect([problems, log]).toEqual([[], ['25']]);
});
