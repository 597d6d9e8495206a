import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { printed, scripted, startLua } from '../../testing/lua';

const sprite = (id: string, values = {}) => ({ id, type: 'sprite', ...values });
const picture = new Uint8Array(PNG.sync.write(new PNG({ width: 40, height: 20 })));

describe('enable and disable', () => {
  it.each([
    ['#weapon', ['/hero#weapon']],
    ['enemy#shield', ['/enemy#shield']],
    ['.', ['/hero#script', '/hero#weapon']],
    ['enemy', ['/enemy#shield', '/enemy#body']],
    ['main:/enemy#body', ['/enemy#body']],
  ])('reach what %s names, and back', async (address, expected) => {
    const { world, step } = await startLua(
      `function init() msg.post("${address}", "disable") timer.delay(0, false, function() msg.post("${address}", "enable") end) end`,
      { components: [sprite('weapon')], objects: [{ id: 'enemy', components: [sprite('shield'), sprite('body')] }] },
    );
    const disabled = () =>
      world.descendantsOf().flatMap((entity) =>
        world.components
          .of(entity)
          .filter(({ enabled }) => !enabled)
          .map(({ id }) => `${world.idOf(entity)}#${id}`),
      );
    expect(disabled()).toEqual(expected);
    step();
    expect(disabled()).toEqual([]);
  });
});

describe('properties', () => {
  const extra = {
    components: [sprite('body', { image: '/a.png', position: [1, 2, 0.5] }), { id: 'text', type: 'label' }],
    files: { '/a.png': picture },
  };

  it('read and write any field, and parts of one', async () => {
    const body = `go.set("#body", "tint.w", 0.5) sprite.set_hflip("#body", true) label.set_text("#text", 12) go.set("#text", "font_size", 20)
      go.set("#body", "scale", 2) go.set(".", "euler.z", 270)
      print(go.get("#body", "tint"), go.get("#body", "flip_x"), label.get_text("#text"), go.get("#text", "font_size"))
      print(go.get("#body", "size"), go.get("#body", "position.z"), go.get("#body", "scale.y"), go.get(".", "euler.z"))`;
    expect(await printed(body, extra)).toEqual([
      'vmath.vector4(1, 1, 1, 0.5) true 12 20',
      'vmath.vector3(40, 20, 0) 0.5 2 270',
    ]);
  });

  it.each([
    ['go.set("#body", "position.x", 3)', /read-only.*Move the object/],
    ['go.animate("#body", "euler.z", go.PLAYBACK_ONCE_FORWARD, 9, go.EASING_LINEAR, 1)', /read-only/],
    ['go.set("#text", "font_size", -1)', /font_size must be greater than 0/],
    ['go.get("#body", "tnt")', /Did you mean "tint"/],
  ])('refuse %s', async (call, message) => {
    await expect(printed(call, extra)).rejects.toThrow(message);
  });

  it("reach another script's self", async () => {
    const other = {
      objects: [scripted('b', '/b.lua')],
      files: { '/b.lua': 'go.property("hp", 3) function late_update(self) print(self.hp) end' },
    };
    const { log, step } = await startLua(
      'function update() go.set("b#script", "hp", go.get("b#script", "hp") + 1) end',
      other,
    );
    step(2);
    expect(log).toEqual(['4', '5']);
  });
});

describe('objects', () => {
  const objects = [
    { id: 'ship', position: [100, 0, 0], rotation: 90 },
    { id: 'gun', parent: 'ship', position: [10, 0, 0] },
  ];

  it('keep their place in the world when asked to, under a new parent', async () => {
    const body = `local function at(v) return ("%.0f,%.0f"):format(v.x, v.y) end
      print(at(go.get_world_position("gun")), go.get_parent("gun"))
      go.set_parent(".", "ship", true) print(at(go.get_position() + vmath.vector3(1, 0, 0)))`;
    expect(await printed(body, { objects })).toEqual(['100,10 hash: [/ship]', '1,100']);
  });

  it.each([
    ['', true],
    [', true', false],
  ])('leave their children behind unless the delete is recursive (%s)', async (flag, survives) => {
    const { world, step } = await startLua(`function init() go.delete("ship"${flag}) end`, { objects });
    step();
    expect([world.find('/ship') >= 0, world.find('/gun') >= 0]).toEqual([false, survives]);
  });

  it('wrap around the screen with a margin', async () => {
    const body =
      'go.set_position(vmath.vector3(1935, -5, 0)) print(motion.wrap(10), go.get_position(), motion.wrap(10))';
    expect(await printed(body)).toEqual(['true vmath.vector3(-5, -5, 0) false']);
  });
});

describe('go.animate', () => {
  it.each([
    ['ONCE_FORWARD', 'go.EASING_LINEAR', [25, 50, 75, 100, 100], 1],
    ['ONCE_BACKWARD', 'go.EASING_LINEAR', [75, 50, 25, 0, 0], 1],
    ['ONCE_PINGPONG', 'go.EASING_LINEAR', [50, 100, 50, 0, 0], 1],
    ['LOOP_BACKWARD', 'go.EASING_LINEAR', [75, 50, 25, undefined, 75], 0],
    ['LOOP_PINGPONG', 'go.EASING_INQUAD', [25, 100, 25, 0, 25], 0],
    ['LOOP_FORWARD', 'vmath.vector({ 0, 1, 0.5 })', [50, 100, 75, undefined, 50], 0],
  ])('plays %s with %s', async (playback, easing, expected, calls) => {
    const { world, step, log } = await startLua(
      `function init() go.animate(".", "position.x", go.PLAYBACK_${playback}, 100, ${easing}, 1, 0, function(self, url, property) print(property) end) end`,
    );
    for (const x of expected) {
      step(15);
      if (x !== undefined) expect(world.transforms.position(0)[0]).toBeCloseTo(x);
    }
    expect(log).toEqual(Array(calls).fill('hash: [position.x]'));
  });

  it('waits for its delay, takes over from an earlier one, and can be cancelled', async () => {
    const { world, step } = await startLua(`function init()
      go.animate(".", "position", go.PLAYBACK_ONCE_FORWARD, vmath.vector3(120, 120, 0), go.EASING_LINEAR, 2)
      go.animate(".", "position.x", go.PLAYBACK_ONCE_FORWARD, 0, go.EASING_LINEAR, 1, 0.5)
      timer.delay(1, false, function() go.cancel_animations(".") end) end`);
    step(120);
    expect(world.transforms.position(0).map(Math.round)).toEqual([15, 30, 0]);
  });
});

it('timers keep their rate, and end with their script', async () => {
  const { log, step } = await startLua(`
    function init(self) self.frame = 0
      timer.delay(0.025, true, function(self) print(self.frame) end)
      timer.cancel(timer.delay(0, false, function() print("never") end)) end
    function update(self) self.frame = self.frame + 1 if self.frame == 6 then go.delete() end end`);
  step(20);
  expect(log).toEqual(['2', '3', '5', '6']);
});

describe('physics', () => {
  const body = (values: object) => ({
    id: 'body',
    type: 'collisionObject',
    shapes: [{ type: 'box', size: [20, 20] }],
    ...values,
  });
  const floor = { id: 'floor', position: [0, -50, 0], components: [body({ bodyType: 'static', group: 'ground' })] };

  it('tells a script of contacts in hashes and vectors', async () => {
    const { log, step } = await startLua(
      `function on_message(self, id, m)
      if id == hash("contact_point_response") and not self.told then self.told = true print(m.other_id, m.group == hash("ground"), m.normal.y > 0.99) end end`,
      { components: [body({})], objects: [floor] },
    );
    step(30);
    expect(log).toEqual(['hash: [/floor]\ttrue\ttrue']);
  });

  it('casts rays, pushes bodies and makes joints from init', async () => {
    const lines = await printed(
      `local hit = physics.raycast(vmath.vector3(), vmath.vector3(0, -100, 0), { hash("ground") })
      print(hit.id, math.floor(hit.position.y + 0.5))
      physics.apply_impulse(vmath.vector3(8, 0, 0)) physics.add_motion(90, 3)
      print(go.get("#body", "linear_velocity"))
      physics.create_joint(physics.JOINT_TYPE_HINGE, "#body", "pin", vmath.vector3(), "floor#body", vmath.vector3(), { motor_speed = 5 })
      physics.set_joint_properties("#body", "pin", { use_limits = true })
      local joint = physics.get_joint_properties("#body", "pin") print(joint.motor_speed, joint.use_limits, joint.other)`,
      { components: [body({ mass: 2 })], objects: [floor] },
    );
    expect(lines).toEqual(['hash: [/floor] -40', 'vmath.vector3(4, 3, 0)', '5 true hash: [/floor]']);
  });

  it('takes a new gravity', async () => {
    const { log, step } = await startLua(
      'function init() physics.set_gravity(vmath.vector3(60, 0, 0)) end function late_update() print(("%.3f"):format(physics.get_velocity().x)) end',
      { components: [body({})] },
    );
    step(2);
    expect(log).toEqual(['1.000', '2.000']);
  });
});

describe('particles', () => {
  const extra = {
    components: [{ id: 'fx', file: '/a.particles.json' }],
    files: { '/a.particles.json': { format: 1 }, '/a.png': picture },
  };

  it('play a changed preset, and hand back a copy', async () => {
    const body = `print(particlefx.get_desc("#fx"))
      local desc = particlefx.preset_smoke()
      desc.color_over_lifetime = particlefx.over_lifetime_v4({ 0.4, 0.15, 0.7, 0.8 }, vmath.vector4(0))
      desc.size_over_lifetime = particlefx.size_from_sprite_height("/a.png", 10, 30)
      desc.emission, desc.lifetime, desc.simulation_space = particlefx.continuous(100), particlefx.range_float(1, 1.1), particlefx.WORLD
      particlefx.play("#fx", desc) desc.friction = 99
      local copy = particlefx.get_desc("#fx")
      print(copy.friction ~= 99, copy.size_over_lifetime[2][1], copy.simulation_space, particlefx.get_particle_count(copy))`;
    expect(await printed(body, extra)).toEqual(['nil', 'true 60 world 110']);
  });

  it('have thirteen presets that play', async () => {
    const body =
      'local n = 0 for name, make in pairs(particlefx) do if name:find("^preset_") then particlefx.play("#fx", make()) n = n + 1 end end print(n)';
    expect(await printed(body, extra)).toEqual(['13']);
  });

  it('validate without throwing, but refuse to play a burst with prewarm', async () => {
    const bad = 'local desc = particlefx.preset_magic_aura() desc.emission = particlefx.burst(32)';
    expect(await printed(`${bad} print(particlefx.try_validate(desc))`, extra)).toEqual([
      expect.stringMatching(/^false prewarm cannot be on/),
    ]);
    await expect(printed(`${bad} particlefx.play("#fx", desc)`, extra)).rejects.toThrow('prewarm cannot be on');
  });
});

it('the camera converts points, zooms, and blends to another', async () => {
  const camera = (id: string, x: number, priority: number) => ({
    id,
    position: [x, 0, 0],
    components: [{ id: 'camera', type: 'camera', priority }],
  });
  const { log, step, problems } = await startLua(
    `
    function init()
      camera.set_orthographic_zoom(nil, 2)
      print(go.get("a#camera", "ortho_size"), ("%.0f"):format(camera.screen_xy_to_world(960, 1080).y), camera.world_to_screen(vmath.vector3(0, 135, 0)).y)
      timer.delay(0, false, function() camera.set_view_target("b", { time = 1, curve = camera.BLEND_LINEAR }) camera.shake({ amplitude = 5 }) end)
    end
    function final() print(("%.0f"):format(camera.get_director().current_main.x)) end
    function update(self) self.n = (self.n or 0) + 1 if self.n == 31 then go.delete() end end`,
    { objects: [camera('a', 0, 1), camera('b', 100, 0)] },
  );
  step(31);
  expect([problems, log]).toEqual([[], ['270\t270\t810', '50']]);
});
