import { afterEach, expect, test, vi } from 'vitest';
import { drawing } from '../features/sprite/drawing';
import { startGame } from '../testing/projects';
import { defaultView, FULL_SCREEN } from '../world/view';
import { lensOf } from './commands';
import { Renderer } from './renderer';

const { aimedAt } = vi.hoisted(() => ({ aimedAt: [] }));

/** Takes any call, and has any member. As a number, such as a limit of the graphics card, it is large. */
const anything = () =>
  new Proxy(() => {}, {
    get: (_, name) => (name === Symbol.toPrimitive ? () => 4096 : anything()),
    apply: anything,
    set: () => true,
  });

vi.mock('three', async (original) => ({
  ...(await original()),
  WebGLRenderer: new Proxy(class {}, {
    construct: () =>
      new Proxy({}, { get: (_, name) => (name === 'setRenderTarget' ? (target) => aimedAt.push(target) : anything()) }),
  }),
}));

afterEach(() => vi.unstubAllGlobals());

test('a target keeps its picture while all the quads that read it are out of sight', async () => {
  vi.stubGlobal(
    'OffscreenCanvas',
    class {
      getContext = anything;
    },
  );
  const components = [{ id: 's', type: 'sprite', size: [2, 2] }];
  const { game } = await startGame(
    Array.from({ length: 1024 }, (_, i) => ({ id: `o${i}`, position: [5000, 0, 0], components })),
  );
  const target = { id: 1, size: [8, 8] };
  const lens = lensOf(defaultView([100, 100]), [100, 100]);
  const read = { op: 'draw', tags: ['tile'], viewport: FULL_SCREEN, lens, style: { targets: { 0: target } } };
  const frames = [[{ op: 'clear', viewport: FULL_SCREEN, target }, read], [read], [read]];
  const renderer = new Renderer({ width: 100, height: 100 }, [drawing, { commands: () => frames.shift() }]);
  renderer.render(game);
  const freed = vi.spyOn(aimedAt[0], 'dispose');
  while (frames.length > 0) renderer.render(game);
  expect([renderer.stats.drawCalls, freed.mock.calls.length]).toEqual([0, 0]);
});
