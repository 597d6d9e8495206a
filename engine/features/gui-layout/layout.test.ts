import { describe, expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../base/math/random';
import { expectToRewind } from '../../testing/rewinding';
import { box, startGui } from '../../testing/widgets';

const MIDDLE = { position: [500, 400] };
const under = (parent) => ({ parent });

describe('rectangles worked out by hand', () => {
  // A bar that stretches along the top, a panel in the middle that fits its rows, and a grid in a corner.
  const nodes = [
    box(
      'bar',
      { position: [500, 760] },
      [1000, 80],
      { guiLayout: { direction: 'row', gap: 20, padding: [10, 10, 10, 10] } },
      { adjustMode: 'stretch' },
    ),
    box('icon', under('bar'), [60, 10]),
    box('title', under('bar'), [100, 10], { guiLayoutItem: { grow: 1 } }),
    box('score', under('bar'), [200, 10]),
    box('panel', MIDDLE, [400, 10], {
      guiLayout: { gap: 10, padding: [20, 30, 20, 40], align: 'center', fitHeight: true },
    }),
    box('wide', under('panel'), [300, 50]),
    box('narrow', under('panel'), [100, 70], {}, { pivot: 'topLeft' }),
    box(
      'grid',
      { position: [0, 0] },
      [1, 1],
      { guiLayout: { direction: 'grid', columns: 2, gap: 4, fitWidth: true, fitHeight: true } },
      { pivot: 'bottomLeft', xAnchor: 'left', yAnchor: 'bottom' },
    ),
    ...[
      [30, 20],
      [50, 10],
      [40, 60],
    ].map((size, i) => box(`cell${i}`, under('grid'), size)),
  ];
  const shapes = {
    'the design size': {
      screen: [1000, 800],
      icon: [10, 10, 70, 70],
      title: [90, 10, 770, 70],
      score: [790, 10, 990, 70],
      panel: [300, 300, 700, 500],
      wide: [350, 330, 650, 380],
      narrow: [450, 390, 550, 460],
      cell0: [0, 716, 40, 736],
      cell1: [44, 716, 94, 736],
      cell2: [0, 740, 40, 800],
    },
    'a wide screen': {
      screen: [2000, 800],
      icon: [10, 10, 70, 70],
      title: [90, 10, 1770, 70],
      score: [1790, 10, 1990, 70],
      panel: [800, 300, 1200, 500],
      wide: [850, 330, 1150, 380],
      narrow: [950, 390, 1050, 460],
      cell0: [0, 716, 40, 736],
      cell1: [44, 716, 94, 736],
      cell2: [0, 740, 40, 800],
    },
    'a tall screen': {
      screen: [500, 1000],
      icon: [5, 5, 35, 95],
      title: [45, 5, 385, 95],
      score: [395, 5, 495, 95],
      panel: [150, 450, 350, 550],
      wide: [175, 465, 325, 490],
      narrow: [225, 495, 275, 530],
      cell0: [0, 958, 20, 968],
      cell1: [22, 958, 47, 968],
      cell2: [0, 970, 20, 1000],
    },
  };

  test.each(Object.entries(shapes))('%s', async (_, { screen, ...expected }) => {
    const { send, rect } = await startGui(nodes);
    // From another shape, so that nothing of an earlier arrangement may linger.
    send({ screen: [700, 700] }, { screen });
    expect(Object.fromEntries(Object.keys(expected).map((id) => [id, rect(id)]))).toEqual(expected);
  });
});

test('in any row, the children keep their order and gaps, and those that grow take up all of the room', async () => {
  const random = createRandom(5);
  const upTo = (most) => Math.floor(nextFloat(random) * most);
  const rows = Array.from({ length: 40 }, (_, i) => ({
    id: `row${i}`,
    ...{ width: 200 + upTo(600), gap: upTo(20), edge: upTo(30) },
    items: Array.from({ length: 1 + upTo(6) }, () => ({ width: 1 + upTo(200), grow: upTo(3) })),
  }));
  const { rect } = await startGui(
    rows.flatMap(({ id, width, gap, edge, items }) => [
      box(id, MIDDLE, [width, 50], { guiLayout: { direction: 'row', gap, padding: [edge, 0, edge, 0] } }),
      ...items.map((item, i) => box(`${id}_${i}`, under(id), [item.width, 10], { guiLayoutItem: { grow: item.grow } })),
    ]),
  );
  for (const { id, width, gap, edge, items } of rows) {
    const rects = items.map((_, i) => rect(`${id}_${i}`));
    const rigid = items.reduce((sum, item) => sum + (item.grow ? 0 : item.width) + gap, 2 * edge - gap);
    for (const [i, [left, , right]] of rects.entries()) {
      expect(left).toBeCloseTo(i === 0 ? 500 - width / 2 + edge : rects[i - 1][2] + gap, 2);
      if (items[i].grow === 0) expect(right - left).toBeCloseTo(items[i].width, 2);
      else expect(right).toBeGreaterThanOrEqual(left);
    }
    if (items.some(({ grow }) => grow > 0))
      expect(rects.at(-1)[2] + edge).toBeCloseTo(500 - width / 2 + Math.max(width, rigid), 2);
  }
});

test('it follows what scripts hide, resize and say, and rewinds', async () => {
  const text = { id: 'node', type: 'guiText', text: 'one', fontSize: 40, lineBreak: true };
  const run = await startGui(
    [
      box('column', MIDDLE, [200, 1], { guiLayout: { gap: 0, fitHeight: true } }),
      box('first', under('column'), [10, 30]),
      { id: 'words', parent: 'column', components: [text, { id: 'item', type: 'guiLayoutItem', fitHeight: true }] },
      box('last', under('column'), [10, 20]),
      box('loose', under('column'), [8, 8], { guiLayoutItem: { ignored: true } }),
    ],
    {
      script: `function init(self) print(gui.get_size(gui.get_node("column")).y) self.step = 0 end
      function update(self)
        self.step = self.step + 1
        if self.step == 3 then gui.set_text(gui.get_node("words"), "several several several") end
        if self.step == 4 then gui.set_enabled(gui.get_node("first"), false) end
        if self.step == 5 then gui.set_size(gui.get_node("last"), vmath.vector3(5, 60, 0)) end
      end`,
    },
  );
  const { heard, node, step, rect } = run;
  expect(heard()).toEqual(['100']);
  const heights = [];
  for (let i = 0; i < 4; i++, heights.push(node('column').size[1])) step();
  expect(heights).toEqual([100, 200, 170, 210]);
  expect([rect('last'), rect('loose')]).toEqual([
    [400, 445, 600, 505],
    [496, 396, 504, 404],
  ]);
  expectToRewind(run, 3);
});

test('a template takes the room that it is given, and pixel art stays on whole pixels', async () => {
  const template = { format: 1, objects: [box('plate', { position: [33, 44] }, [10, 12], {})] };
  const { rect } = await startGui(
    [
      box('grid', { position: [160, 90] }, [100, 12], { guiLayout: { direction: 'grid', columns: 3, gap: 0 } }),
      ...['a', 'b', 'c'].map((id) => ({ id, parent: 'grid', prefab: '/cell.gui.json' })),
    ],
    { settings: { pixelArt: true, designSize: [320, 180] }, files: { '/cell.gui.json': template } },
  );
  expect(['a', 'b', 'c'].map((id) => rect(`${id}/plate`))).toEqual([
    [110, 84, 143, 96],
    [143, 84, 177, 96],
    [177, 84, 210, 96],
  ]);
});

test('a safe area keeps an anchored node clear of the insets, and leaves the others', async () => {
  const corner = { pivot: 'topLeft', xAnchor: 'left', yAnchor: 'top' };
  const { rect, send } = await startGui([
    box('safe', { position: [0, 800] }, [100, 80], { guiSafeArea: {} }, corner),
    box('television', { position: [0, 800] }, [100, 80], { guiSafeArea: { margin: 5 } }, corner),
    box('plain', { position: [0, 800] }, [100, 80], {}, corner),
  ]);
  send({ insets: [0.1, 0, 0.1, 0] });
  expect(['safe', 'television', 'plain'].map(rect)).toEqual([
    [100, 0, 180, 64],
    [100, 40, 180, 104],
    [0, 0, 100, 80],
  ]);
});

test('a safe area on a node that is not at the top is a problem', async () => {
  const { index } = await startGui([
    box('top', MIDDLE, [9, 9]),
    box('inner', under('top'), [9, 9], { guiSafeArea: {} }),
  ]);
  expect(index.problems()).toMatchObject([{ object: 'inner', message: expect.stringContaining('Put it on "top"') }]);
});
