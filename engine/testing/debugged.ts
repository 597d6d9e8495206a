import { Debugger } from '../debug/debugger';
import { UNBROKEN } from '../debug/pace';
import type { Move, Position, Variable } from '../player/inspection/debug-protocol';
import type { Files } from './projects';
import { recordedGame } from './timelines';

/** One game in both languages, line for line. The hero is hurt at every tenth step, by 1, then 2, and so on. */
export const HURT_GAME = {
  lua: {
    type: 'script',
    file: '/hero.lua',
    source: `go.property("hp", 100)
local hits = 0
local function damage(base)
  local amount = base + hits
  hits = hits + 1
  return amount
end
function init(self)
  self.steps, self.bag = 0, { coins = 2, keys = { "red" } }
end
function update(self, dt)
  self.steps = self.steps + 1
  if self.steps % 10 == 0 then
    local before = self.hp
    self.hp = before - damage(1)
    go.set(".", "position.x", self.hp)
  end
end`,
  },
  typescript: {
    type: 'module',
    file: '/hero.ts',
    source: `import { defineScript, go } from 'diorama';
let hits = 0;
function damage(base: number) {
  const amount = base + hits;
  hits = hits + 1;
  return amount;
}
export default defineScript({ properties: { hp: 100 }, init(self) {
  self.steps = 0; self.bag = { coins: 2, keys: ['red'] };
},
update(self, dt) {
  self.steps = self.steps + 1;
  if (self.steps % 10 === 0) {
    const before = self.hp;
    self.hp = before - damage(1);
    go.set('.', 'position.x', self.hp);
  }
} });`,
  },
};

export const heroWith = (file: string) => ({
  id: 'hero',
  components: [{ id: 'code', type: file.endsWith('.lua') ? 'script' : 'module', file }],
});

const texts = (variables: Variable[] = []) => Object.fromEntries(variables.map(({ name, text }) => [name, text]));

/** A recorded game with a debugger on it. */
export async function debugged(objects: unknown[], files: Files, steps: number) {
  const play = await recordedGame(objects, files, steps);
  const debug = new Debugger(play.timeline);
  return Object.assign(play, {
    debug,
    move: async (from: Position, kind: Move['kind'], isBackward = false) =>
      (await debug.stepper.move(from, { kind, isBackward }, UNBROKEN))!,
    why: (path: string, component?: string, before = { frame: play.timeline.frame, order: Infinity }) =>
      debug.why({ id: '/hero', component, path: path.split('.') }, before, UNBROKEN),
    /** The text of each variable, by scope and name. */
    async look(at: Position, watches: string[] = [], level = 0) {
      const seen = await debug.inspect({ at, level, watches, open: [] }, UNBROKEN);
      const scopes = Object.fromEntries(seen.scopes.map(({ name, children }) => [name, texts(children)]));
      return {
        ...scopes,
        Watch: texts(seen.watches),
        stack: seen.stack.map(({ name, line }) => `${name}:${line}`),
        owner: seen.owner,
      };
    },
    /** Sets breakpoints, and searches the whole recording for them. */
    async breakAt(...breakpoints: { file: string; line: number; condition?: string; message?: string }[]) {
      debug.breakpoints.set(breakpoints.map((each) => ({ ...each, id: ++lastId })));
      await debug.search.searchAll(UNBROKEN);
      return debug.breakpoints.statuses();
    },
  });
}

let lastId = 0;
