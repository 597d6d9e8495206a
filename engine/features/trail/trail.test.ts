import { expect, test } from 'vitest';
import { startLua } from '../../testing/lua';
import { expectToRewind } from '../../testing/rewinding';
import { linesOf } from './ribbon';
import { trailType } from './schema';

async function trailing(values = {}) {
  const source = `go.property("speed", 60)
    function update(self, dt) go.set(".", "position.x", go.get_position().x + self.speed * dt) end
    function on_message(self, _, message) self.speed = message.speed or self.speed end`;
  const started = await startLua(source, { components: [{ id: 'trail', type: 'trail', lifetime: 0.5, ...values }] });
  const { world } = started;
  const trail = () => world.components.all(trailType)[0];
  /** The x of each line's two ends. */
  const spans = (earlier = 0) =>
    linesOf(trail().state, trail().data.lifetime, earlier).map((line) =>
      [line[0], line.at(-1)].map(({ at }) => Number(at[0].toFixed(2))),
    );
  const post = (name, data) => world.post({ to: { world: world.id, entity: world.find('/hero') }, name, data });
  return { ...started, trail, spans, post };
}

test('it reaches back as far as its object went in its lifetime, between steps too, and rewinds', async () => {
  const started = await trailing({ position: [5, 0, 0] });
  started.step(100);
  expect([started.spans(), started.spans(1 / 120)]).toEqual([[[75, 105]], [[74.5, 104.5]]]);
  expectToRewind(started, 10);
});

test('it runs out behind an object that stops, and starts afresh when that moves on', async () => {
  const { step, spans, post } = await trailing();
  step(60);
  post('pace', { speed: 0 });
  step(15);
  expect(spans()).toEqual([[45, 60]]);
  step(60);
  expect(spans()).toEqual([]);
  post('pace', { speed: 60 });
  step(6);
  expect(spans()).toEqual([[60, 66]]);
});

test('a jump and a pause in emitting leave gaps, and a message clears it', async () => {
  const { step, spans, post, world, trail } = await trailing();
  step(5);
  world.transforms.setPosition(world.find('/hero'), 1000, 0);
  step(5);
  trail().data.emitting = false;
  step(5);
  trail().data.emitting = true;
  step(5);
  expect(spans()).toEqual([
    [0, 5],
    [1001, 1005],
    [1011, 1015],
  ]);
  post('clear_trail');
  step();
  expect(spans()).toEqual([]);
});

test('a long-lived one keeps a bounded number of points', async () => {
  const { step, spans, trail } = await trailing({ lifetime: 20 });
  step(1500);
  expect(spans()).toEqual([[300, 1500]]);
  expect(trail().state.points.length / 4).toBeLessThan(130);
});
