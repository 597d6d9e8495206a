import type { Files } from '../../main/testing/files';
import { squaresProject } from './scenes';

const LUA = `
function init(self)
  self.launches = (sys.load("progress").launches or 0) + 1
  sys.save("progress", { launches = self.launches })
  window.set_listener(function(self, event)
    if event == window.WINDOW_EVENT_ICONFIED then sys.save("last/words", { launch = self.launches }) end
  end)
end

function update(self)
  -- TypeScript moves one object, and physics the other.
  if self.isDone or go.get_position("/walker").x < 20 or go.get_position("/crate").y > -20 then return end
  self.isDone = true
  local facts = { launches = self.launches, lastWords = sys.load("last/words").launch, system = sys.get_sys_info().system_name }
  THEN
end`;

const TYPESCRIPT = `
import { defineComponent, defineSystem, Query, Transform } from 'diorama';
export const Walker = defineComponent('Walker', { speed: 1 });
export const walk = defineSystem([Query(Transform, Walker)], (walkers) => {
  for (const [, transform, walker] of walkers) transform.position.x += walker.speed;
});`;

/** It counts its launches and saves as it closes. Once Lua, TypeScript and physics have all run, it runs `then` with its `facts`. */
export function desktopGame(settings: object, then: string): Files {
  const objects = [
    { id: 'main', components: [{ id: 'script', file: '/main.lua' }] },
    { id: 'walker', components: [{ id: 'walker', type: 'Walker' }] },
    {
      id: 'crate',
      components: [{ id: 'body', type: 'collisionObject', bodyType: 'dynamic', shapes: [{ type: 'box' }] }],
    },
  ];
  return { ...squaresProject(objects, settings), '/main.lua': LUA.replace('THEN', then), '/walk.ts': TYPESCRIPT };
}
