import { startGui } from '@diorama/engine/testing/widgets';
import { takeSnapshot } from '@diorama/engine/world/snapshot';
import { check, interleave, timed } from '../measure';
import { type Case, ratio, times } from '../report';

/** Steps in one sample: play mode takes a checkpoint this often. */
const STEPS = 120;

const NODES = [
  {
    id: 'list',
    position: [500, 400],
    components: [
      { id: 'box', type: 'guiBox', size: [500, 700] },
      { id: 'list', type: 'guiList' },
    ],
  },
  {
    id: 'row',
    parent: 'list',
    components: [
      { id: 'box', type: 'guiBox', size: [9, 50] },
      { id: 'button', type: 'guiButton' },
    ],
  },
  { id: 'price', parent: 'row', components: [{ id: 'text', type: 'guiText' }] },
];

async function scrolling(count: number): Promise<() => number> {
  const script = `function init()
    local items = {}
    for i = 1, ${count} do items[i] = { row = "Sword " .. i, price = i } end
    gui.set_items(gui.get_node("list"), items)
  end`;
  const { game, all, problems } = await startGui(NODES, { script });
  const turn = (wheel: number): void => {
    for (let i = 0; i < STEPS / 2; i++) game.step([{ pointer: [500, 400], wheel }]);
  };
  turn(-1);
  check(
    problems.length === 0 && all('price').some(({ text }) => text === '80'),
    'the list has scrolled to its 80th row',
  );
  return () =>
    timed(() => {
      turn(1);
      turn(-1);
      takeSnapshot(game);
    }) / STEPS;
}

export const lists: Case = {
  name: 'lists',
  about: 'a step of a list that the wheel scrolls',
  async run() {
    const ms = await interleave(
      { '100 items': await scrolling(100), '10,000 items': await scrolling(10_000) },
      { warmUps: 5, rounds: 11 },
    );
    return [...times(ms), ratio('10,000 / 100', ms['10,000 items'] / ms['100 items'], { atMost: 1.5 })];
  },
};
