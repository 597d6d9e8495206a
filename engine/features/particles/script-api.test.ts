import { expect, test } from 'vitest';
import { startLua } from '../../testing/lua';
import { liveCount } from './effect';

const emitters = [{ emission: { rate: 10 }, lifetime: [1, 1], simulationSpace: 'world' }];

async function start(source) {
  const started = await startLua(source, {
    components: [{ id: 'fx', file: '/fx.particles.json' }],
    files: { '/fx.particles.json': { format: 1, emitters } },
  });
  const { world, step } = started;
  const effect = world.components.byId(world.find('/hero'), 'fx');
  const after = (steps) => {
    step(steps);
    return [liveCount(world, effect), effect.enabled];
  };
  return { ...started, after };
}

const stopAfter = (options) =>
  `function init() timer.delay(0.55, false, function() particlefx.stop("#fx", ${options}) end) end`;

test('stop lets the living particles finish, and then disables the effect', async () => {
  const { after } = await start(stopAfter('nil'));
  // Six were born, at 0 to 0.5 seconds. By 1.25 seconds the first three have died.
  expect([after(57), after(18), after(20)]).toEqual([
    [6, true],
    [3, true],
    [0, false],
  ]);
});

test('stop with clear disables at once, and another option is refused', async () => {
  expect((await start(stopAfter('{ clear = true }'))).after(35)).toEqual([0, false]);
  const { after, problems } = await start(stopAfter('{ claer = true }'));
  after(35);
  expect(problems).toEqual([expect.stringContaining('no option "claer"')]);
});

test('the function given to play hears each state once, when it begins', async () => {
  const { after, log, problems } = await start(`function init()
    local names = {}
    for _, name in ipairs({ "SLEEPING", "PRESPAWN", "SPAWNING", "POSTSPAWN" }) do names[particlefx["EMITTER_STATE_" .. name]] = name end
    particlefx.play("#fx", function(self, id, emitter, state) print(("%.1f %s %d %s"):format(os.clock(), id, emitter, names[state])) end)
    timer.delay(0.5, false, function() particlefx.stop("#fx") end)
  end`);
  after(200);
  expect(problems).toEqual([]);
  expect(log).toEqual([
    '0.0 hash: [fx] 1 PRESPAWN',
    '0.0 hash: [fx] 1 SPAWNING',
    '0.5 hash: [fx] 1 POSTSPAWN',
    '1.5 hash: [fx] 1 SLEEPING',
  ]);
});

test('restart begins a stopped effect again from nothing', async () => {
  const { after, problems } = await start(`function init()
    timer.delay(0.5, false, function() particlefx.stop("#fx", { clear = true }) end)
    timer.delay(1, false, function() particlefx.restart("#fx") end)
  end`);
  expect([after(50), after(25), problems]).toEqual([[0, false], [3, true], []]);
});
