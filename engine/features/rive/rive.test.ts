import { expect, onTestFinished, test, vi } from 'vitest';
import { sampleFile } from '../../testing/data';
import { startLua } from '../../testing/lua';
import { BOX_RIV } from '../../testing/riv';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';

function start(source: string, bytes: Uint8Array = BOX_RIV, more = {}, rive = true) {
  return startLua(source, {
    components: [{ id: 'rive', type: 'rive', scene: '/a.riv', ...more }],
    files: { '/a.riv': bytes, '/diorama.json': { format: 1, rive } },
  });
}

test('a timeline that plays once is done in its sixtieth step, with no network', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('No network'));
  onTestFinished(() => fetch.mockRestore());
  const { step, log, problems } =
    await start(`function init() rive.play_anim("#rive", "slide", go.PLAYBACK_ONCE_FORWARD) end
    function on_message(self, id, message) print(id, message.animation_id, go.get("#rive", "cursor")) end`);
  step(59);
  expect([...problems, ...log]).toEqual([]);
  step(1);
  expect(log).toEqual(['hash: [rive_animation_done]\thash: [slide]\t1']);
  expect([fetch.mock.calls, 'document' in globalThis]).toEqual([[], false]);
});

test("a state machine's inputs and events come back with a snapshot", async () => {
  const source = `function update(self)
      self.n = (self.n or 0) + 1
      if self.n == 2 then rive.set_state_machine_input("#rive", "speed", 4) end
      if self.n == 6 then print(rive.get_state_machine_input("#rive", "speed")) rive.set_state_machine_input("#rive", "go", true) end
    end
    function on_message(self, id, message) print(id, message.name) end`;
  const { game, step, log, problems } = await start(source, BOX_RIV, { stateMachine: 'machine' });
  step(3);
  const snapshot = takeSnapshot(game);
  step(10);
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  step(10);
  const lines = ['4', 'hash: [rive_event_trigger]\tleft'];
  expect([problems, log, hashGame(game)]).toEqual([[], [...lines, ...lines], straight]);
});

test('a broken file, or a name that it lacks, is reported, and the game goes on', async () => {
  const broken = await start('', BOX_RIV.subarray(0, 3));
  broken.step(3);
  expect([broken.problems, broken.game.state.frame]).toEqual([
    [expect.stringContaining('/a.riv cannot be loaded. It is damaged')],
    3,
  ]);
  const { problems } = await start('', BOX_RIV, { animation: 'slid' });
  expect(problems).toEqual([expect.stringContaining('/a.riv has no animation "slid". It has slide')]);
});

test('it is refused until it is turned on', async () => {
  await expect(start('', BOX_RIV, {}, false)).rejects.toThrow('Rive is turned off');
});

const truck = sampleFile('rive/truck.riv');

test.skipIf(!truck)("the truck sample's looping timeline runs with no window", async () => {
  const { step, log } = await start('function update() print(go.get("#rive", "cursor")) end', truck, {
    animation: 'idle',
  });
  step(151);
  expect(Number(log.at(-1))).toBeCloseTo(0.25);
});
