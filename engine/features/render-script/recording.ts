import { MATERIAL_SUFFIX } from '../../assets/material/format';
import { own } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { hasSuffix, rooted } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import type { CallContext } from '../../scripting/api/api';
import { hasTag, kindOf, numbersOf, type ScriptTable, type ScriptValue, textOf } from '../../scripting/api/values';
import type { TargetSpec } from '../../world/gpu-states';
import type { ScreenRect } from '../../world/view';
import { MAX_TARGET_SIDE, RENDER_SETTINGS } from './schema';
import { type Action, type Constants, type Pen, RENDER_STATE, type RenderState } from './state';

const MAX_COMMANDS = 4096;

export function recorderOf({ game }: CallContext): RenderState {
  const state = game.resource(RENDER_STATE);
  if (!state.isRecording) throw new Error('It works only in a render script. Choose one in the project settings.');
  return state;
}

/** Replaces the pen, since recorded commands share the old one. */
export function setPen(context: CallContext, change: Partial<Pen>): void {
  const state = recorderOf(context);
  state.pen = { ...state.pen, ...change };
}

export function setStates(context: CallContext, change: Partial<Pen['states']>): void {
  setPen(context, { states: { ...recorderOf(context).pen.states, ...change } });
}

export function record(context: CallContext, action: Action): void {
  const { recorded, pen } = recorderOf(context);
  if (recorded.length >= MAX_COMMANDS) throw new Error(`A frame can have at most ${MAX_COMMANDS} commands.`);
  if (
    action.op !== 'clear' &&
    pen.target !== undefined &&
    Object.values(pen.textures).map(Math.abs).includes(pen.target)
  )
    throw new Error('A render target cannot be read while it is drawn into. Call render.disable_texture first.');
  recorded.push({ ...action, pen: pen.pixels ? { ...pen, viewport: fractionsOf(context, pen.pixels) } : pen });
}

export function oneOf<T extends string>(value: unknown, names: readonly T[], prefix: string): T {
  if (names.includes(value as T)) return value as T;
  throw new Error(`${JSON.stringify(value) ?? 'nil'} is not one of the graphics.${prefix} constants.`);
}

/** From a handle, or from a name in the project settings. */
export function targetOf(context: CallContext, handle: ScriptValue): TargetSpec {
  const { targets, namedTargets = {} } = recorderOf(context);
  const name = typeof handle === 'number' ? undefined : textOf(handle);
  if (name !== undefined && !Object.hasOwn(namedTargets, name))
    throw new Error(
      `There is no render target "${name}".${didYouMean(name, Object.keys(namedTargets)) || ' Name it in the project settings.'}`,
    );
  const target = targets.get(name === undefined ? (handle as number) : namedTargets[name]);
  if (!target)
    throw new Error(`The handle is ${kindOf(handle)} that is no render target, or one that has been deleted.`);
  return target;
}

export function sizeOf(context: CallContext, handle: ScriptValue): number[] {
  return (handle === undefined ? undefined : targetOf(context, handle).size) ?? context.game.state.input.screen;
}

/** Of whatever is being drawn into. */
export function fractionsOf(context: CallContext, { x, y, w, h }: ScreenRect): ScreenRect {
  const [across, up] = sizeOf(context, recorderOf(context).pen.target);
  return { x: x / across, y: y / up, w: w / across, h: h / up };
}

export function targetSize(width: ScriptValue, height: ScriptValue): Vec2 {
  const size = [width, height].map((side) => (typeof side === 'number' ? Math.round(side) : 0)) as Vec2;
  if (size.every((side) => side >= 1 && side <= MAX_TARGET_SIDE)) return size;
  throw new Error(`A render target needs a width and a height from 1 to ${MAX_TARGET_SIDE}.`);
}

/** The path of a material, from that or from its name in the project settings. */
export function materialNamed({ game }: CallContext, name: string): string {
  const { renderMaterials } = game.settingsOf(RENDER_SETTINGS);
  const path = renderMaterials.find((each) => each.name === name)?.material ?? rooted(name);
  if (hasSuffix(path, [MATERIAL_SUFFIX]) && own(game.bundle.data, path)) return path;
  const known = [...renderMaterials.map((each) => each.name), ...Object.keys(game.bundle.data)];
  throw new Error(
    `There is no material "${name}".${didYouMean(name, known) || ' Write its whole path, or name it in the project settings.'}`,
  );
}

function numbersIn(name: string, value: ScriptValue): number | number[] {
  if (typeof value === 'number') return value;
  if (hasTag(value, 'matrix4')) return [...value.elements];
  const parts = Array.isArray(value) ? value.flatMap((item) => numbersIn(name, item)) : numbersOf(value);
  if (!parts)
    throw new Error(
      `The constant "${name}" must be a number, a vector, a matrix or a list of them, not ${kindOf(value)}.`,
    );
  return parts;
}

/** From the options of a draw, or from a constant buffer in their place. The other options only make drawing faster. */
export function constantsIn(options: ScriptTable = {}): Constants | undefined {
  const isOptions = ['constants', 'frustum', 'frustum_planes', 'sort_order'].some((key) => key in options);
  const entries = Object.entries((isOptions ? options.constants : options) ?? {});
  return entries.length > 0
    ? Object.fromEntries(entries.map(([name, value]) => [name, numbersIn(name, value)]))
    : undefined;
}
