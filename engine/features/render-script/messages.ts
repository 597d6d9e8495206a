import type { Vec3 } from '../../base/math/quaternion';
import { didYouMean } from '../../base/suggest';
import type { Color } from '../../document/schema/fields';
import type { Arguments, CallContext, Parameters } from '../../scripting/api/api';
import { readArguments } from '../../scripting/api/arguments';
import { runtimeOf } from '../../scripting/api/runtime';
import { callerOf } from '../../scripting/api/urls';
import { numbersOf, type ScriptValue } from '../../scripting/api/values';
import { RENDER_SETTINGS } from './schema';
import { RENDER_STATE, type RenderState } from './state';

/** In one step. */
const MAX_LINES = 100_000;
const MAX_TEXTS = 1000;
const MAX_WAITING = 10_000;
/** Defold draws in this colour when a message has none. */
const BLUE: Color = [0, 0, 1, 1];

type Handler = (context: CallContext, state: RenderState, data: ScriptValue) => void;

const handler =
  <const P extends Parameters>(
    fields: P,
    act: (state: RenderState, values: Arguments<P>, frame: number) => void,
  ): Handler =>
  (context, state, data) =>
    act(state, readArguments(context, fields, Object(data ?? {})) as Arguments<P>, context.game.state.frame);

const projecting = (mode: 'stretch' | 'fit' | 'fixed'): Handler =>
  handler({ near: 'number?', far: 'number?', zoom: 'number?' }, (state, { near = -1, far = 1, zoom = 1 }) => {
    if (zoom <= 0 || near === far)
      throw new Error('A projection needs a zoom above 0, and a far that differs from near.');
    state.projection = { mode, near, far, zoom };
  });

const declining = (name: string, reason: string): Record<string, Handler> => ({
  [name]: (context) => runtimeOf(context.game).warn(context, `"${name}" has no effect: ${reason}.`),
});

const drawText = handler({ position: 'vector3', text: 'string', color: 'vector4?' }, (state, values, frame) => {
  if (state.texts?.frame !== frame) state.texts = { frame, items: [] };
  if (state.texts.items.length >= MAX_TEXTS) throw new Error(`A step can draw at most ${MAX_TEXTS} texts.`);
  const { position, text, color } = values;
  state.texts.items.push({ at: [position.x, position.y], text, color: color ? (numbersOf(color) as Color) : BLUE });
});

/** The messages that are handled even when the project has a render script. */
const ALWAYS: Record<string, Handler> = {
  ...declining('resize', 'the window belongs to the browser'),
  draw_text: drawText,
  draw_debug_text: drawText,
  clear_color: handler({ color: 'vector4' }, (state, { color }) => {
    state.clearColor = numbersOf(color) as Color;
  }),
  draw_line: handler({ start_point: 'vector3', end_point: 'vector3', color: 'vector4' }, (state, values, frame) => {
    if (state.lines.frame !== frame) state.lines = { frame, items: [] };
    if (state.lines.items.length >= MAX_LINES) throw new Error(`A step can draw at most ${MAX_LINES} lines.`);
    const [from, to] = [values.start_point, values.end_point].map(numbersOf) as Vec3[];
    state.lines.items.push({ from, to, color: numbersOf(values.color) as Color });
  }),
};

const BY_DEFAULT: Record<string, Handler> = {
  ...ALWAYS,
  use_stretch_projection: projecting('stretch'),
  use_fixed_fit_projection: projecting('fit'),
  use_fixed_projection: projecting('fixed'),
  use_camera_projection: handler({}, (state) => {
    state.projection = undefined;
  }),
  set_view_projection: handler({ view: 'matrix4', projection: 'matrix4' }, (state, { view, projection }) => {
    state.projection = { mode: 'matrices', view: [...view.elements], projection: [...projection.elements] };
  }),
};

/** Takes a message to `@render:`. A render script hears all but those that draw, just before its next update. */
export function receive(context: CallContext, name: string, data: ScriptValue): void {
  const { game } = context;
  const state = game.resource(RENDER_STATE);
  const hasScript = game.settingsOf(RENDER_SETTINGS).renderScript !== '';
  const handlers = hasScript ? ALWAYS : BY_DEFAULT;
  const names = Object.keys(handlers);
  if (names.includes(name)) handlers[name](context, state, data);
  else if (!hasScript)
    throw new Error(
      `@render: does not support "${name}".${didYouMean(name, names) || ` With no render script it takes ${names.join(', ')}.`}`,
    );
  if (!hasScript || (name.startsWith('draw_') && names.includes(name))) return;
  if (state.inbox.length >= MAX_WAITING) throw new Error(`More than ${MAX_WAITING} messages are waiting for @render:.`);
  state.inbox.push({ name, data, sender: callerOf(context) });
}
