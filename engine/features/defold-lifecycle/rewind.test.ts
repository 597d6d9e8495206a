// The order itself is in the tables of `compat/defold`.
import { expect, test } from 'vitest';
import { importDefold } from '../../testing/defold';
import { proxyOf } from '../../testing/defold-rules';
import { embedded, instance, linked } from '../../testing/defold-text';
import { startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

const HOST = `function init() msg.post("#proxy", "load") end
  function on_message() msg.post("#proxy", "enable") end
  function update(self)
    self.frame = (self.frame or 0) + 1
    msg.post("#proxy", self.frame % 5 == 0 and "disable" or "enable")
  end`;
/** Where each object ends up depends on the lagging transforms, on when parents change and on how children move up. */
const INNER = `function update(self)
    go.set_position(go.get_position() + vmath.vector3(1, 2, 0))
    local id = factory.create("#factory")
    go.set_position(go.get_world_position(id) + vmath.vector3(3, 0, 0), id)
    print(go.get_world_position().x, go.get_world_position(id).x, self.last and go.get_world_position(self.last).x)
    if self.last then go.set_parent(id, self.last, true) go.delete(self.last) end
    self.last = id
  end`;

test('a game goes on in the same way from a snapshot of any step, in itself or in another game', async () => {
  const { made } = await importDefold(instance('go', linked('script', '/a.script') + proxyOf('').components), {
    '/a.script': HOST,
    '/level.collection': `name: "level" ${instance('inner', linked('script', '/inner.script') + embedded('factory', 'factory', 'prototype: "/spawn.go"'))}`,
    '/inner.script': INNER,
    '/spawn.go': '',
  });
  const STEPS = 12;
  const [first, second] = [await startGame([], made), await startGame([], made)];
  const saved = Array.from({ length: STEPS }, () => {
    const before = { snapshot: takeSnapshot(first.game), lines: first.log.length };
    first.step(1);
    return before;
  });
  const [hash, log] = [hashGame(first.game), [...first.log]];
  expect({ lines: log.length, problems: first.problems }).toEqual({ lines: 10, problems: [] });
  for (const run of [first, second]) {
    for (const [frame, { snapshot, lines }] of [...saved.entries()].reverse()) {
      restoreSnapshot(run.game, snapshot);
      const start = run.log.length;
      run.step(STEPS - frame);
      expect({ frame, hash: hashGame(run.game), log: run.log.slice(start) }).toEqual({
        frame,
        hash,
        log: log.slice(lines),
      });
    }
  }
});
