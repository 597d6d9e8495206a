import { expect, test } from 'vitest';
import { startLua } from '../../../testing/lua';

const body = (group, values) => ({
  id: 'body',
  type: 'collisionObject',
  group,
  shapes: [{ type: 'circle', radius: 10 }],
  ...values,
});

test('a listener hears each pair once, in place of the messages, until it is removed', async () => {
  const source = `
    function init()
      physics.set_event_listener(function(self, events)
        for _, event in ipairs(events) do
          if event.type == hash("trigger_event") then print(event.a.group, event.b.id, event.enter) end
          if event.type == hash("contact_point_event") then
            print(event.b.group, event.a.normal.y, event.b.normal.y)
            physics.set_event_listener(nil)
          end
        end
      end)
    end
    function on_message(self, id) print(id) end`;
  const { step, log, problems } = await startLua(source, {
    components: [body('ball')],
    objects: [
      { id: 'gate', position: [0, -50, 0], components: [body('gate', { bodyType: 'trigger' })] },
      { id: 'floor', position: [0, -150, 0], components: [body('floor', { bodyType: 'static' })] },
    ],
  });
  step(60);
  expect(problems).toEqual([]);
  expect(log.slice(0, 4)).toEqual([
    'hash: [ball]\thash: [/gate]\ttrue',
    'hash: [ball]\thash: [/gate]\tfalse',
    'hash: [floor]\t1\t-1',
    'hash: [collision_response]',
  ]);
});
