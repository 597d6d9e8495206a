import { expect, it } from 'vitest';
import { debugged, heroWith } from '../testing/debugged';
import { EXAMPLE_NAMES, exampleFiles } from '../testing/examples';
import { recordedGame } from '../testing/timelines';
import { describeObjects, eventsByFrame } from '../world/run';
import { UNBROKEN } from './pace';
import { Shadow } from './shadow';
import { Instrumenter } from './typescript/instrument';

it.each(EXAMPLE_NAMES)(
  '%s: traced and repeated steps go as the play did',
  async (name) => {
    const events = eventsByFrame({
      events: [
        { frame: 5, down: 'Space' },
        { frame: 20, down: 'ArrowRight' },
      ],
    });
    const { timeline } = await recordedGame([], exampleFiles(name), 140, events);
    const shadow = new Shadow(timeline, new Instrumenter(), true);
    const counts = [0, 0];
    for (const i of [0, 1]) await shadow.repeat(125, UNBROKEN, () => ({ line: () => counts[i]++ }));
    expect(counts[1]).toBe(counts[0]);
    const steps = shadow.stepCount;
    await shadow.goTo(122, UNBROKEN);
    while (shadow.frame < 140) shadow.advance({});
    expect(shadow.stepCount - steps).toBe(20);
    expect(shadow.traced.game.worlds.map(describeObjects)).toEqual(timeline.game.worlds.map(describeObjects));
  },
  30_000,
);

const ts = (body: string) => `import { defineScript, go, timer } from 'diorama';\n${body}`;

/** Each keeps a count where no snapshot reaches, and has it in `seen` on line 3, which runs at every step. */
const HIDDEN = {
  "a closure's variable":
    ts(`export default defineScript({ init() { let n = 0; timer.delay(0, true, () => { const seen = ++n;
    go.set('.', 'position.x', seen); }); } });`),
  'self, held by a closure':
    ts(`export default defineScript({ init(self) { self.n = 0; timer.delay(0, true, () => { const seen = ++self.n;
    go.set('.', 'position.x', seen); }); } });`),
  'a private field':
    ts(`class Counter { #n = 0; next() { return ++this.#n; } } const counter = new Counter(); export default defineScript({ update() { const seen = counter.next();
    go.set('.', 'position.x', seen); } });`),
  'a map and an exported variable':
    ts(`export let n = 0; const all = new Map(); export default defineScript({ update() { all.set(++n, n); const seen = all.size;
    go.set('.', 'position.x', seen); } });`),
  'closures made in a loop':
    ts(`const all = []; for (let i = 0; i < 2; i++) { let n = 0; all.push(() => ++n); } export default defineScript({ update() { const seen = (all[0]() + all[1]()) / 2;
    go.set('.', 'position.x', seen); } });`),
  'a generator':
    ts(`function* count() { for (let n = 1; ; n++) yield n; } const counter = count(); export default defineScript({ update() { const seen = counter.next().value;
    go.set('.', 'position.x', seen); } });`),
  'a weak map':
    ts(`const all = new WeakMap(); export default defineScript({ update() { const seen = (all.get(go) ?? 0) + 1; all.set(go, seen);
    go.set('.', 'position.x', seen); } });`),
};

it.each(Object.entries(HIDDEN))('going back in TypeScript gets %s right', async (name, source) => {
  const { breakAt, move, look, debug } = await debugged([heroWith('/a.ts')], { '/a.ts': source }, 400);
  await breakAt({ file: '/a.ts', line: 3 });
  let at = await move({ frame: 400 }, 'hit', true);
  const steps = debug.shadow.stepCount;
  for (const frame of [400, 399, 398]) {
    for (let i = 0; i < 2; i++) expect((await look(at)).Locals.seen).toBe(String(frame));
    at = await move(at, 'hit', true);
  }
  // Only these two cannot be undone, and so play from the start.
  expect(debug.shadow.stepCount - steps > 400).toBe(['a generator', 'a weak map'].includes(name));
});

it('follows a Lua coroutine that began long before, and errors that pcall catches', async () => {
  const source = `local function fail() error("no") end
local work = coroutine.wrap(function(self)
  for n = 1, 1000 do
    self.n = n
    coroutine.yield()
  end
end)
function update(self)
  work(self)
  self.ok = pcall(fail) or self.n
end`;
  const { why, look, breakAt } = await debugged([heroWith('/a.lua')], { '/a.lua': source }, 200);
  expect(await look((await why('n'))!)).toMatchObject({ stack: ['(anonymous):4', 'update:9'], Locals: { n: '200' } });
  expect((await why('ok'))?.change).toMatchObject({ line: 10, after: 200 });
  expect((await breakAt({ file: '/a.lua', line: 5 }))[0].hits).toBe(200);
});

it('tracing does not change the order of pairs over keys that are tables', async () => {
  const source = `local function deep(n) if n > 0 then deep(n - 1) end end
function update(self)
  coroutine.wrap(function() deep(20) end)()
  deep(100)
  local keyed, order = {}, 0
  for i = 1, 9 do keyed[{}] = i end
  for _, i in pairs(keyed) do order = order * 10 + i end
  go.set(".", "position.x", order)
end`;
  const { timeline, debug, breakAt } = await debugged([heroWith('/a.lua')], { '/a.lua': source }, 100);
  await breakAt({ file: '/a.lua', line: 8, condition: '#{ order, {} } > 0', message: '{order}' });
  const { transforms } = timeline.game.mainWorld;
  expect(debug.breakpoints.lines.at(-1)).toBe(
    `[step 100] ${transforms.position(timeline.game.mainWorld.find('/hero'))[0]}`,
  );
});

it('why names the system that moved a value, and finds a change that its own step undid', async () => {
  const source = `function init(self) go.animate(".", "position.y", go.PLAYBACK_ONCE_FORWARD, 60, go.EASING_LINEAR, 1) end
function update(self)
  go.set(".", "position.x", 5)
  go.set(".", "position.x", 0)
end`;
  const { why } = await debugged([heroWith('/a.lua')], { '/a.lua': source }, 200);
  expect(await why('position.y')).toEqual({
    frame: 60,
    reason: 'change',
    change: { frame: 60, system: 'animations', before: 59, after: 60, order: 0 },
  });
  const undone = (await why('position.x'))!;
  expect([undone.place?.line, (await why('position.x', undefined, undone.change))?.place?.line]).toEqual([4, 3]);
});

it('the stack passes through both languages', async () => {
  const files = {
    '/a.lua': 'function update(self)\n  if not self.made then self.made = factory.create("#maker") end\nend',
    '/b.ts': ts(`export default defineScript({ init() {\n  go.set('.', 'position.x', 1);\n} });`),
    '/b.prefab.json': { format: 1, objects: [heroWith('/b.ts')] },
  };
  const hero = heroWith('/a.lua');
  hero.components.push({ id: 'maker', type: 'factory', prototype: '/b.prefab.json' } as never);
  const { breakAt, move, look } = await debugged([hero], files, 3);
  await breakAt({ file: '/b.ts', line: 3 });
  const stop = await move({ frame: 0 }, 'hit');
  expect((await look(stop)).stack).toEqual(['init:3', 'update:2']);
  expect((await move(stop, 'out', true)).place).toEqual({ file: '/a.lua', line: 2 });
});

const WAITING = {
  '/a.ts': `import { defineScript, waitSteps } from 'diorama';
export default defineScript({ async init(self) {
  for (let lap = 1; lap < 9; lap++) {
    await waitSteps(50);
    self.laps = lap;
  }
}, update(self) { self.steps = (self.steps ?? 0) + 1; } });`,
  '/a.lua': `local function wait(steps) for _ = 1, steps do coroutine.yield() end end
local function init_laps(self)
  for lap = 1, 8 do
    wait(50)
    self.laps = lap
  end
end
function init(self) self.run = coroutine.wrap(init_laps) self.run(self) end
function update(self) self.steps = (self.steps or 0) + 1 self.run() end`,
};

it.each(Object.keys(WAITING))('%s: stepping over a wait stays in its function, either way', async (file) => {
  const { why, move, look } = await debugged([heroWith(file)], { [file]: WAITING[file] }, 260);
  const stop = (await why('laps'))!;
  expect(await look(stop)).toMatchObject({
    Locals: { lap: '5', self: expect.stringContaining('steps: 250'.replace(':', file === '/a.lua' ? ' =' : ':')) },
  });
  expect((await look(stop)).stack[0]).toMatch(/^init\w*:5$/);
  const waiting = await move(stop, 'over', true);
  expect(waiting).toMatchObject({ frame: 200, place: { line: 4 } });
  expect(await move(waiting, 'over')).toEqual({ frame: 250, event: stop.event, reason: 'step', place: stop.place });
});

it('an async function is one call with one header, and a task that only waits does not slow looking again', async () => {
  const { breakAt, move, look, debug } = await debugged([heroWith('/a.ts')], { '/a.ts': WAITING['/a.ts'] }, 260);
  const [header] = await breakAt({ file: '/a.ts', line: 3 }, { file: '/a.ts', line: 7 });
  expect(header.hits).toBe(1);
  expect((await look(await move({ frame: 0, event: 0 }, 'hit'))).stack).toEqual(['init:3']);
  const at = await move({ frame: 255 }, 'hit');
  const steps = debug.shadow.stepCount;
  for (let i = 0; i < 3; i++) expect((await look(at, ['self.steps'])).Watch).toEqual({ 'self.steps': '255' });
  expect(debug.shadow.stepCount - steps).toBe(3);
});
