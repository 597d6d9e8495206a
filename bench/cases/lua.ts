import { LuaFactory } from 'wasmoon';
import { gameOf, many } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

const COUNT = 10_000;
const ROUNDS = { warmUps: 8, rounds: 15 };

const SCRIPT = `
function init(self) self.speed = 60 end
function update(self, dt)
  local position = go.get_position()
  position.x = position.x + self.speed * dt
  go.set_position(position)
end`;

/** The same script, with `go` bound as wasmoon's README shows: functions and objects cross as they are. */
async function defaultBinding(): Promise<{ step(): void; lastX(): number }> {
  const engine = await new LuaFactory().createEngine();
  const objects = many(COUNT, () => ({ x: 0, y: 0, z: 0 }));
  let current = objects[0];
  engine.global.set('go', {
    get_position: () => ({ ...current }),
    set_position: ({ x, y, z }: typeof current) => void Object.assign(current, { x, y, z }),
  });
  engine.doStringSync(`${SCRIPT}
    local selves = {}
    for i = 0, ${COUNT - 1} do selves[i] = {} init(selves[i]) end
    function update_one(i, dt) update(selves[i], dt) end`);
  const update = engine.global.get('update_one') as (index: number, dt: number) => void;
  return {
    step(): void {
      for (const [i, object] of objects.entries()) {
        current = object;
        update(i, 1 / 60);
      }
    },
    lastX: () => objects[COUNT - 1].x,
  };
}

export const lua: Case = {
  name: 'lua',
  about: '10,000 Lua scripts that each move their object',
  async run() {
    const objects = many(COUNT, (i) => ({ id: `o${i}`, components: [{ id: 'script', file: '/mover.lua' }] }));
    const { game, world } = await gameOf(objects, { '/mover.lua': SCRIPT });
    const peer = await defaultBinding();
    const ms = await interleave({ Diorama: () => timed(() => game.step()), wasmoon: () => timed(peer.step) }, ROUNDS);
    for (const x of [world.transforms.worldPosition(world.find(`/o${COUNT - 1}`))[0], peer.lastX()])
      check(Math.abs(x - ROUNDS.warmUps - ROUNDS.rounds) < 1e-6, 'both sides moved their last object in every step');
    return [...times(ms), ratio('wasmoon / Diorama', ms.wasmoon / ms.Diorama, { atLeast: 30 })];
  },
};
