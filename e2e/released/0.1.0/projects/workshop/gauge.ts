import { defineExtension, Field, type Listener } from 'diorama';

/** A bar that fills up over time. */
export const Gauge = defineExtension({
  name: 'gauge',
  icon: 'gauge',
  fields: {
    width: 200,
    /** How full it is to become. */
    level: Field.number(1, { min: 0, max: 1, step: 0.01 }),
    color: Field.color([0, 1, 0, 1]),
  },

  start: () => ({ shown: 0, listener: undefined as Listener | undefined }),

  update(self, dt) {
    const { data, state } = self;
    if (state.shown === data.level) return false;
    const gap = data.level - state.shown;
    state.shown = Math.abs(gap) <= dt ? data.level : state.shown + Math.sign(gap) * dt;
    if (state.shown === data.level) self.tell(state.listener, 'gauge_settled', { level: data.level });
    return true;
  },

  draw({ data, state }, pen) {
    const right = data.width * state.shown;
    pen.mesh({ positions: [0, 0, right, 0, right, 20, 0, 20], indices: [0, 1, 2, 0, 2, 3], color: data.color });
  },

  functions: {
    fill(self, level: number, callback?: unknown) {
      self.release(self.state.listener);
      self.state.listener = self.listener(callback);
      self.data.level = level;
    },
  },

  properties: { shown: { get: ({ state }) => state.shown } },
});
