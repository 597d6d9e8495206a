import { expect, test } from 'vitest';
import { createProject } from '../../../testing/projects';
import { trialReplay } from './trial';

const bindings = ['Escape', 'KeyZ', 'Enter', 'MouseLeft'].map((trigger) => ({ trigger, action: trigger }));
const { index } = createProject([], {
  '/diorama.json': { format: 1, inputBindings: '/game.bindings.json' },
  '/game.bindings.json': { format: 1, bindings },
});

test("a trial presses the game's own keys but Escape, lets each go, and clicks inside the window", () => {
  const { events } = trialReplay(index, 1800);
  const [downs, ups] = ['down', 'up'].map((kind) => events.flatMap((event) => event[kind] ?? []));
  expect(new Set(downs)).toEqual(new Set(['Enter', 'KeyZ', 'MouseLeft']));
  expect(ups).toEqual(downs);
  const [width, height] = index.settings.designSize;
  const clicks = events.flatMap(({ pointer }) => (pointer ? [pointer] : []));
  expect(clicks[0]).toEqual([width / 2, height / 2]);
  expect(clicks.filter(([x, y]) => x < 0 || x > width || y < 0 || y > height)).toEqual([]);
  const frames = events.map(({ frame }) => frame);
  expect(frames).toEqual(frames.toSorted((a, b) => a - b));
});
