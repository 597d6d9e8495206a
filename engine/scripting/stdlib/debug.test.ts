import { expect, it } from 'vitest';
import { startLua } from '../../testing/lua';
import { debugShapesOf } from '../../world/debug-shapes';

it('a debug shape lasts for its step, or for its seconds', async () => {
  const { world, step, problems } = await startLua(`
    function init() debug.draw_text(vmath.vector3(1, 2, 0), 7, nil, 0.5) end
    function update(self)
      self.steps = (self.steps or 0) + 1
      if self.steps < 3 then debug.draw_rect(vmath.vector3(self.steps, 0, 0), vmath.vector3(2, 4, 0)) end
    end`);
  const firstPoints = () => debugShapesOf(world).map(({ text, points }) => text ?? points[0]);
  step(2);
  expect(firstPoints()).toEqual(['7', [1, -2, 0]]);
  step(28);
  expect(firstPoints()).toEqual(['7']);
  step();
  expect({ shown: firstPoints(), problems }).toEqual({ shown: [], problems: [] });
});

it("too many are left out with a warning, and Lua's own debug.traceback is still there", async () => {
  const { world, problems, log } = await startLua(`function init()
    for i = 1, 5001 do debug.draw_line(vmath.vector3(), vmath.vector3(i)) end
    print(type(debug.traceback()))
  end`);
  expect({ count: debugShapesOf(world).length, log }).toEqual({ count: 5000, log: ['string'] });
  expect(problems).toEqual([expect.stringContaining('at most 5000 debug shapes')]);
});
