import { describe, expect, it } from 'vitest';
import { spriteType } from '../../features/sprite/schema';
import { printed, startLua } from '../../testing/lua';

const ECS = 'local ecs = require "ecs" ';

describe('the ecs module', () => {
  it('adopts a plain table as an object of the scene, with a sprite', async () => {
    const { world, problems } = await startLua(
      `${ECS} function init()
      local knight = ecs.add({ id = 1, components = {} })
      knight.components.position = { x = 3, y = 4 }
      knight.components.health = { hp = 100, max = 100 }
      knight.components.sprite = { image = "knight.png", scale = 2 } end`,
      { files: { '/knight.png': new Uint8Array(1) } },
    );
    const knight = world.find('/1');
    expect(problems).toEqual([]);
    expect(world.transforms.position(knight)).toEqual([3, 4, 0]);
    expect(world.components.first(knight, spriteType)).toMatchObject({
      data: { image: '/knight.png' },
      pose: { scale: [2, 2, 2] },
    });
    expect(Object.keys(world.game.bundle.manifest)).toEqual(['/knight.png']);
  });

  it('runs a system over every entity at each step', async () => {
    const { world, step } = await startLua(`${ECS}
      ecs.add_system(function(entities, dt)
        for _, each in ipairs(entities) do
          local at, speed = each.components.position, each.components.velocity
          if at and speed then at.x = at.x + speed.dx * dt at.y = at.y + speed.dy * dt end
        end
      end)
      function init() ecs.new_entity("dart").components.velocity = { dx = 120, dy = -60 } end`);
    step(30);
    expect(world.transforms.position(world.find('/dart')).map(Math.round)).toEqual([60, -30, 0]);
  });

  it("calls a component's own update until it is set to nil", async () => {
    const { log, step } = await startLua(`${ECS} function init()
      ecs.new_entity("owl").components.brain = { left = 2, update = function(self, entity, dt)
        print(entity.id, self.left, dt == 1 / 60)
        self.left = self.left - 1
        if self.left == 0 then entity.components.brain = nil end
      end } end`);
    step(5);
    expect(log).toEqual(['owl\t2\ttrue', 'owl\t1\ttrue']);
  });

  it('makes components by their registered names', async () => {
    expect(
      await printed(
        `${ECS} ecs.register("health", function(hp) return { hp = hp } end) print(ecs.create("health", 7).hp, pcall(ecs.create, "mana"))`,
      ),
    ).toEqual([expect.stringMatching(/^7 false .*"mana" is registered/)]);
  });

  it('queries objects placed in the editor, and is safe to change meanwhile', async () => {
    const objects = ['a', 'b'].map((id) => ({ id, components: [{ id: 'art', type: 'sprite' }] }));
    const body = `${ECS}
      for _, each in ipairs(ecs.query("sprite")) do
        each.components.health = {} each.components.sprite.flip_x = true
        ecs.spawn({ sprite = {} })
      end
      ecs.find("a").components.sprite = nil
      print(#ecs.query("sprite"), #ecs.query("health"), ecs.query("sprite", "health")[1].id, go.get("b#art", "flip_x"))
      ecs.remove(ecs.find("b")) print(#ecs.entities)`;
    expect(await printed(body, { objects })).toEqual(['3 2 b true', '4']);
  });

  it('copies prefabs so that they share no table', async () => {
    const body = `${ECS} local orc = { bag = { coins = { 1 } }, kind = hash("orc"), position = vmath.vector3(5, 0, 0) }
      local a, b = ecs.spawn(orc), ecs.spawn(orc)
      a.components.bag.coins[1] = 9
      print(b.components.bag.coins[1], orc.bag.coins[1], b.components.kind == hash("orc"), go.get_position(ecs.url(b)).x, a.id ~= b.id)`;
    expect(await printed(body)).toEqual(['1 1 true 5 true']);
  });

  it('stops only the system that fails', async () => {
    const { log, step, problems } = await startLua(
      `${ECS} ecs.add_system(function() error("bad") end) ecs.add_system({ "script" }, function(all) print(#all) end)`,
    );
    step(2);
    expect([problems, log]).toEqual([['/hero.lua:1: error: bad'], ['1', '1']]);
  });

  it('brings physics into a game only when the code names it', async () => {
    const featuresOf = async (code: string) => (await startLua(ECS + code)).game.bundle.features;
    expect(await featuresOf('')).toEqual(expect.arrayContaining(['sprite', 'label', 'camera', 'particles']));
    expect(await featuresOf('')).not.toContain('physics');
    expect(await featuresOf('ecs.spawn({ collision_object = {} })')).toContain('physics');
  });
});
