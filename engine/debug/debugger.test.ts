import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MOVE_KINDS, type Position } from '../player/inspection/debug-protocol';
import { tweakOf } from '../player/inspection/live-tweak';
import { debugged, HURT_GAME, heroWith } from '../testing/debugged';
import { bundleOf, recordedGame } from '../testing/timelines';
import { hashGame } from '../world/hash';
import { reloadGame } from '../world/reload';
import { listChanges } from './list-changes';
import { UNBROKEN } from './pace';
import { readSelves } from './selves';

describe.each(Object.entries(HURT_GAME))('in %s', (language, { file, source }) => {
  const [objects, files] = [[heroWith(file)], { [file]: source }];
  const open = (steps: number) => debugged(objects, files, steps);
  const isLua = language === 'lua';

  it('a breakpoint set after the fact finds every hit, and a condition narrows them', async () => {
    const { breakAt } = await open(255);
    const [all, some, header, faulty] = await breakAt(
      { file, line: 15 },
      { file, line: 15, condition: 'before < 90 and hits'.replace('and', isLua ? 'and' : '&&') },
      { file, line: 3, condition: 'base == 1' },
      { file, line: 15, condition: 'nothing.here' },
    );
    expect([all.hits, some.hits, header.hits, faulty.hits]).toEqual([25, 20, 25, 0]);
    expect(all.steps.slice(0, 2)).toEqual([
      [10, 10],
      [20, 20],
    ]);
    expect(faulty.error).toMatch(/nothing/);
  });

  it('a log point prints for the whole recording, once, and does not stop', async () => {
    const { breakAt, debug, move, record } = await open(25);
    await breakAt({ file, line: 6, message: 'hit {hits} for {amount}, {self.bag.keys}' });
    record(5);
    await debug.search.searchAll(UNBROKEN);
    const keys = isLua ? '{"red"}' : '["red"]';
    expect(debug.breakpoints.lines).toEqual([1, 2, 3].map((n) => `[step ${n}0] hit ${n} for ${n}, ${keys}`));
    expect(await move({ frame: 0 }, 'hit')).toBeUndefined();
  });

  it('a stop shows the stack, locals, self, module variables and watches, of any call', async () => {
    const { breakAt, move, look } = await open(300);
    await breakAt({ file, line: 5 });
    const stop = await move({ frame: 255 }, 'hit', true);
    expect(stop).toMatchObject({ frame: 250, reason: 'breakpoint', place: { file, line: 5 } });
    expect(await look(stop, ['amount * 2', 'self.steps', 'go.get(".", "position.x")', 'amount +'])).toMatchObject({
      stack: ['damage:5', 'update:15'],
      owner: '/hero#code',
      Locals: { base: '1', amount: '25', self: expect.stringContaining('-200') },
      Module: { hits: '24' },
      Watch: {
        'amount * 2': '50',
        'self.steps': '250',
        'go.get(".", "position.x")': '-200',
        'amount +': expect.stringMatching(/unexpected/i),
      },
    });
    expect(await look(stop, [], 1)).toMatchObject({
      Locals: { before: '-200', self: expect.stringContaining('steps') },
    });
  });

  it('lists the children of what is unfolded, at any depth', async () => {
    const { debug, move } = await open(3);
    const at = await move({ frame: 3 }, 'into', true);
    const paths = [
      ['Locals', 'self'],
      ['Locals', 'self', 'bag'],
      ['Locals', 'self', 'bag', 'keys'],
    ];
    const { scopes } = await debug.inspect(
      { at, level: 0, watches: [], open: paths.map((each) => JSON.stringify(each)) },
      UNBROKEN,
    );
    const self = scopes[0].children?.find(({ name }) => name === 'self');
    expect(self?.children?.map(({ name }) => name)).toEqual(['bag', 'hp', 'steps']);
    expect(self?.children?.[0].children?.[1].children).toEqual([
      { name: isLua ? '1' : '0', kind: 'string', text: '"red"' },
    ]);
  });

  it('steps over, into and out, forward and backward, and across steps', async () => {
    const { breakAt, move } = await open(30);
    await breakAt({ file, line: 15 });
    const call = await move({ frame: 11 }, 'hit');
    const lineAfter = async (from: Position, ...moves: string[]) => {
      let at = from;
      for (const each of moves) at = await move(at, each.replace('-', '') as never, each.startsWith('-'));
      return [at.frame, (at as typeof call).place?.line];
    };
    expect(await lineAfter(call, 'over')).toEqual([20, 16]);
    expect(await lineAfter(call, 'into')).toEqual([20, 4]);
    expect(await lineAfter(call, 'into', 'into', 'out')).toEqual([20, 16]);
    expect(await lineAfter(call, 'over', '-over')).toEqual([20, 15]);
    expect(await lineAfter(call, 'over', '-into')).toEqual([20, 6]);
    expect(await lineAfter(call, 'over', '-into', '-out')).toEqual([20, 15]);
    expect(await lineAfter(call, 'into', '-over')).toEqual([20, 15]);
    expect(await lineAfter(call, 'out')).toEqual([21, 12]);
    expect((await lineAfter(call, '-out'))[0]).toBe(19);
    expect(await lineAfter(call, '-hit', '-out', 'hit', 'hit', 'hit')).toEqual([30, 15]);
  });

  it('looking again at a step costs that step, and shows its module variables as they were', async () => {
    const { breakAt, move, look, debug } = await open(700);
    await breakAt({ file, line: 6 });
    const stop = await move({ frame: 700 }, 'hit', true);
    const steps = debug.shadow.stepCount;
    for (let i = 0; i < 3; i++) expect((await look(stop, ['damage(0)'])).Module.hits).toBe('70');
    expect(debug.shadow.stepCount - steps).toBe(3);
    expect((await look(await move(stop, 'hit', true))).Module.hits).toBe('69');
    expect(debug.shadow.stepCount - steps).toBeLessThan(130);
  });

  it('why goes to the line that made the change, not to the one that it called, and on to the one before', async () => {
    const { why, look } = await open(409);
    const last = (await why('hp', 'code'))!;
    expect(last.change).toEqual({ frame: 400, file, line: 15, before: -680, after: -720, order: 0 });
    expect((await look(last)).Locals.before).toBe('-680');
    expect((await why('hp', 'code', last.change))?.change).toMatchObject({ frame: 390, after: -680 });
    expect((await why('position.x'))?.change).toMatchObject({ frame: 400, line: 16 });
    expect((await why('self.bag.coins', 'code'))?.change).toMatchObject({ frame: 0, line: 9, before: null, after: 2 });
    expect(await why('scale')).toBeUndefined();
    expect(await why('hp', 'code', { frame: 10, order: 0 })).toBeUndefined();
  });

  it('why names a tweak, and later steps follow from it', async () => {
    const { why, timeline, record, debug } = await open(15);
    await why('hp', 'code');
    const { label, change } = tweakOf({ world: 1, id: '/hero', component: 'code', field: 'hp', value: 7 });
    timeline.tweak(label, change);
    const evaluate = (expression: string) =>
      debug.evaluate(timeline.frame, { world: 1, id: '/hero', expression }, UNBROKEN);
    expect((await evaluate('self.hp + hits')).text).toBe('8');
    expect((await why('hp', 'code'))?.change).toMatchObject({ frame: 15, system: 'your tweak', before: 99, after: 7 });
    record(5);
    expect((await why('hp', 'code'))?.change).toMatchObject({ frame: 20, before: 7, after: 5 });
  });

  it('follows a hot reload, and then an edit that replays', async () => {
    const play = await open(15);
    const { timeline, debug } = play;
    await play.breakAt({ file, line: 15 });
    play.bundle = await bundleOf(objects, { [file]: source.replace('damage(1)', 'damage(50) * 0 - 20') });
    reloadGame(timeline.game, play.bundle);
    timeline.noteReload();
    play.record(5);
    expect(await debug.search.stopsIn(20, UNBROKEN)).toBe(true);
    expect((await play.look((await debug.stepper.openStep(20, UNBROKEN))!)).Locals.before).toBe('99');
    timeline.resimulate();
    await timeline.work();
    expect((await play.why('hp', 'code'))?.change).toMatchObject({ frame: 20, before: 80, after: 60 });
  });

  it('an error opens on its line, with its variables', async () => {
    const broken = source.replace('hits = hits + 1', 'hits = hits + 1 + (amount > 2 and amount.x.y or 0)');
    const faulty = isLua ? broken : broken.replace('and', '?').replace(' or ', ' : ');
    const { debug, look } = await debugged(objects, { [file]: faulty }, 35);
    for (let i = 0; i < 2; i++) {
      const stop = (await debug.stepper.openStep(30, UNBROKEN))!;
      expect(stop).toMatchObject({ reason: 'error', place: { file, line: 5 } });
      expect(await look(stop)).toMatchObject({ stack: ['damage:5', 'update:15'], Locals: { amount: '3' } });
      expect(await debug.stepper.openStep(29, UNBROKEN)).toBeUndefined();
    }
  });

  it('an endless watch is stopped, and the rest are still shown', async () => {
    const { move, look } = await open(3);
    const endless = isLua ? '(function() while true do end end)()' : '(function f() { f(); })()';
    const { Watch } = await look(await move({ frame: 2 }, 'into'), [endless, 'self.steps']);
    expect(Watch).toEqual({ [endless]: expect.stringMatching(/too long|call stack/), 'self.steps': '2' });
  });

  it('lists every change with no window, and says what is wrong with a name', async () => {
    const { bundle, features } = await open(0);
    const list = (id: string, field: string, component?: string) =>
      listChanges(bundle, features, { frames: 25, subject: { id, component, path: field.split('.') } });
    expect(await list('/hero', 'hp')).toEqual({
      changes: [
        { frame: 10, file, line: 15, before: 100, after: 99 },
        { frame: 20, file, line: 15, before: 99, after: 97 },
      ],
      problems: [],
    });
    const faults = [await list('/heor', 'hp'), await list('/hero', 'stps'), await list('/hero', 'hp', 'art')];
    expect(faults.map(({ problems }) => problems[0].message)).toEqual([
      'There is no object /heor in these steps. Did you mean "/hero"?',
      '/hero never has a field "stps". Did you mean "steps"?',
      '/hero has no component "art". It has code.',
    ]);
  });

  it('any sequence of breakpoints, steps and watches leaves the hash of an undisturbed play', async () => {
    const LENGTH = 150;
    const straight = await recordedGame(objects, files);
    const hashes = Array.from({ length: LENGTH + 1 }, (_, frame) => {
      straight.record(Math.sign(frame));
      return hashGame(straight.timeline.game);
    });
    const meddling = [
      'damage(5)',
      'go.set(".", "position.y", 9)',
      'go.delete()',
      isLua ? 'rawset(self, "hp", 1)' : '(self.hp = 1)',
      'self',
      '(',
    ];
    const action = fc.oneof(
      fc.record({ play: fc.integer({ min: 1, max: 40 }) }),
      fc.record({ line: fc.integer({ min: 1, max: 18 }), condition: fc.constantFrom(undefined, 'hits > 1', '(') }),
      fc.record({ kind: fc.constantFrom(...MOVE_KINDS), isBackward: fc.boolean() }),
      fc.record({ watch: fc.constantFrom(...meddling) }),
      fc.record({ ask: fc.constantFrom('hp', 'position', 'self') }),
    );
    const property = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 25 }), async (actions) => {
      const { timeline, debug, record, breakAt, move, look, why } = await open(1);
      let at: Position = { frame: 1, event: 0 };
      const playOn = async (steps: number) => {
        for (let i = 0; i < steps && timeline.frame < LENGTH; i++) {
          record(1);
          await debug.search.stopsIn(timeline.frame, UNBROKEN);
        }
      };
      for (const each of actions) {
        if ('play' in each) await playOn(each.play);
        else if ('line' in each) await breakAt({ file, ...each });
        else if ('kind' in each) at = (await move(at, each.kind, each.isBackward)) ?? at;
        else if ('ask' in each) at = (await why(each.ask)) ?? at;
        else {
          await look(at, [each.watch]);
          await debug.evaluate(timeline.frame, { world: 1, id: '/hero', expression: each.watch }, UNBROKEN);
          readSelves(timeline.game, { world: 1, id: '/hero', open: [] });
        }
        expect(hashGame(timeline.game)).toBe(hashes[timeline.frame]);
      }
      await playOn(LENGTH);
      expect(hashGame(timeline.game)).toBe(hashes[LENGTH]);
      // Nor has the meddling changed what the debugger itself sees.
      expect((await why('hp'))?.change).toMatchObject({ frame: 150, before: -5, after: -20 });
    });
    await fc.assert(property, { seed: 20, numRuns: 12 });
  }, 30_000);
});

it('an expression knows imports by the names that the file gives them, and each script of an object answers', async () => {
  const files = {
    '/route.json': '{ "speed": 700 }',
    '/lib.ts': 'export const reach = 3; export default 5;',
    '/a.ts': `import { defineScript, go as objects } from 'diorama';
import route from './route.json';
import five, { reach as far } from './lib';
import * as lib from './lib';
export default defineScript({ update() {
  objects.set('.', 'euler.z', route.speed / 10 + five + far + lib.reach);
} }); // The last line is a comment.`,
    '/b.lua': 'function init(self) self.dots = 9 end',
  };
  const hero = heroWith('/a.ts');
  const objects = [{ ...hero, components: [...hero.components, { id: 'guide', type: 'script', file: '/b.lua' }] }];
  const { debug, look, bundle, features } = await debugged(objects, files, 3);
  const stop = await debug.stepper.openLine(3, { file: '/a.ts', line: 6 }, UNBROKEN);
  const watches = ['route.speed', 'five + far + lib.reach', 'objects === go', 'speed', 'wait(1)'];
  expect(Object.values((await look(stop!, watches)).Watch)).toEqual([
    '700',
    '11',
    'true',
    expect.stringMatching(/not defined/),
    'Promise',
  ]);
  const evaluate = (component?: string) =>
    debug.evaluate(3, { world: 1, id: '/hero', component, expression: 'self.dots' }, UNBROKEN);
  expect((await evaluate()).text).toBe('#code: undefined, #guide: 9');
  expect((await evaluate('guide')).text).toBe('9');
  const { changes } = await listChanges(bundle, features, {
    frames: 3,
    subject: { id: '/hero', path: ['euler', 'z'] },
  });
  expect(changes.at(-1)).toMatchObject({ file: '/a.ts', line: 6, after: expect.closeTo(81) });
});

it('lists the lines that change a value of the store', async () => {
  const source =
    'function update(self)\n  self.n = (self.n or 0) + 1\n  if self.n == 2 then store.add("item.key", 1) end\nend';
  const { bundle, features } = await debugged([heroWith('/a.lua')], { '/a.lua': source }, 0);
  const list = (name: string) => listChanges(bundle, features, { frames: 3, subject: { id: '', path: [name] } });
  expect((await list('item.key')).changes).toEqual([{ frame: 2, file: '/a.lua', line: 3, before: null, after: 1 }]);
  expect((await list('gold')).problems).toMatchObject([
    { message: expect.stringContaining('never has a value "gold"') },
  ]);
});

it('in a GUI with two scripts, a watch of self in a helper function sees the script that runs', async () => {
  const script = (name: string) => `import { defineScript } from 'diorama';
function greet() {
  return 1;
}
export default defineScript({ properties: { name: '${name}' }, update() { greet(); } });`;
  const scripts = ['bag', 'map'].map((id) => ({ id, file: `/${id}.ts` }));
  const files = {
    '/bag.ts': script('bag'),
    '/map.ts': script('map'),
    '/hud.gui.json': { objects: [{ id: 'gui', components: [{ id: 'settings', type: 'guiSettings' }, ...scripts] }] },
  };
  const { debug, look } = await debugged([{ id: 'hud', components: [{ id: 'gui', file: '/hud.gui.json' }] }], files, 3);
  for (const { id, file } of scripts) {
    const stop = await debug.stepper.openLine(3, { file, line: 3 }, UNBROKEN);
    expect((await look(stop!, ['self.name'])).Watch).toEqual({ 'self.name': `"${id}"` });
  }
});
