import { expect, it } from 'vitest';
import { printed, scripted, startLua } from '../../testing/lua';

const LARGE = ['(1 << 60) | 1', 'math.maxinteger', 'math.mininteger', '-(1 << 53) - 1'];

it.each(LARGE)('%s keeps every bit through saves, the store and messages, as a value and as a key', async (number) => {
  const { log, problems, step } = await startLua(`
    local n = ${number}
    local sent = { n, { [n] = n } }
    local function check(t) print(math.type(t[1]) == "integer" and t[1] == n and t[2][n] == n) end
    function init()
      sys.save("slot", sent) check(sys.load("slot"))
      check(sys.deserialize(sys.serialize(sent)))
      store.set("sent", sent) check(store.get("sent"))
      store.set("n", n) print(store.get("n") == n)
      msg.post("#", "sent", sent)
    end
    function on_message(self, id, message) check(message) end`);
  step();
  expect({ log, problems }).toEqual({ log: Array(5).fill('true'), problems: [] });
});

it('a large float stays one, and whatever computes with a large integer gets the nearest number', async () => {
  expect(
    await printed(`print(math.type(sys.deserialize(sys.serialize({ 2.0 ^ 60 }))[1]))
      go.set(".", "position.x", 1 << 60) print(go.get(".", "position.x") == 2.0 ^ 60)
      store.set("n", 1 << 60) print(store.add("n", 1 << 60) == 2.0 ^ 61)`),
  ).toEqual(['float', 'true', 'true']);
});

it('TypeScript gets the nearest number', async () => {
  const { log, step } = await startLua('function init() msg.post("/ear", "sent", { n = (1 << 60) | 1 }) end', {
    objects: [scripted('ear', '/ear.ts')],
    files: {
      '/ear.ts': `import { defineScript } from 'diorama';
        export default defineScript({ onMessage: (self, name, { n }) => console.log(n === 2 ** 60) });`,
    },
  });
  step();
  expect(log).toEqual(['true']);
});
