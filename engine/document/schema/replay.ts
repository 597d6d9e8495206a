import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { GAMEPAD_INPUTS, KEY_CODES } from '../../base/key-codes';
import { LIMITS } from '../../base/limits';
import type { Affine } from '../../base/math/affine';
import { SCENE_SUFFIX } from '../../base/paths';
import { type Finding, hasErrors } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { ENGINE_VERSION } from '../../base/version';
import { checkValues } from './field-check';
import { targetNamedBy } from './field-walk';
import { field } from './fields';
import { LAST_DATE, LAUNCH_FIELDS } from './launch';
import { rebaseValue } from './rebase';
import type { FileType } from './schema';

/** Finishes the sentence "<name> ..." for a bad value. */
type Fault = (value: Json | undefined) => string | undefined;

const keyFault: Fault = (value) => {
  if (typeof value === 'string' && KEY_CODES.has(value)) return undefined;
  const guess = typeof value === 'string' && [...KEY_CODES].find((code) => code.toLowerCase() === value.toLowerCase());
  return `must be a KeyboardEvent.code such as "${guess || 'KeyW'}", not ${JSON.stringify(value)?.slice(0, 40)}`;
};

const isPair = (value: Json | undefined, above: number): boolean =>
  isJsonArray(value) && value.length === 2 && value.every((n) => Number.isFinite(n) && (n as number) > above);

const textFault: Fault = (value) => (typeof value === 'string' ? undefined : 'must be text in quotes');

const switchFault: Fault = (value) => (typeof value === 'boolean' ? undefined : 'must be true or false');

const areInsets = (value: Json | undefined): boolean =>
  isJsonArray(value) && value.length === 4 && value.every((n) => typeof n === 'number' && n >= 0 && n <= 0.5);

const isTouch = (value: Json | undefined): boolean =>
  isJsonObject(value) && Number.isInteger(value.id) && (value.at === undefined || isPair(value.at, -Infinity));

function isGamepad(event: Json | undefined): boolean {
  const { index, input, value } = isJsonObject(event) ? event : ({} as JsonObject);
  return (
    Number.isInteger(index) &&
    GAMEPAD_INPUTS.includes(input as string) &&
    typeof value === 'number' &&
    value >= 0 &&
    value <= 1
  );
}

function isLoad(event: Json | undefined): boolean {
  const { id, progress } = isJsonObject(event) ? event : ({} as JsonObject);
  return Number.isInteger(id) && typeof progress === 'number' && progress >= 0 && progress <= 1;
}

/** One entry for each key of `InputEvent`. */
const EVENT_KINDS: Record<string, Fault> = {
  down: keyFault,
  up: keyFault,
  pointer: (value) => (isPair(value, -Infinity) ? undefined : 'must be [x, y] in pixels'),
  screen: (value) => (isPair(value, 0) ? undefined : 'must be [width, height] in pixels, both above 0'),
  wheel: (value) => (value === 1 || value === -1 ? undefined : 'must be 1 for up, or -1'),
  text: textFault,
  compose: textFault,
  insets: (value) => (areInsets(value) ? undefined : 'must be [left, top, right, bottom], each from 0 to 0.5'),
  touch: (value) => (isTouch(value) ? undefined : 'must be like { "id": 0, "at": [x, y] }, with no "at" for a lift'),
  gamepad: (value) =>
    isGamepad(value) ? undefined : 'must be like { "index": 0, "input": "GamepadStart", "value": 1 }',
  connection: (value) =>
    isJsonObject(value) && Number.isInteger(value.index) && typeof (value.name ?? '') === 'string'
      ? undefined
      : 'must be like { "index": 0, "name": "Pad" }, with no "name" for a gamepad that has gone',
  focus: switchFault,
  fullScreen: switchFault,
  hidden: switchFault,
  touchScreen: switchFault,
  date: (value) =>
    typeof value === 'number' && value >= 0 && value <= LAST_DATE ? undefined : 'must be milliseconds since 1970',
  answer: (value) =>
    isJsonObject(value) && Number.isInteger(value.id) && typeof (value.error ?? '') === 'string'
      ? undefined
      : 'must be like { "id": 1, "value": true }, or have an "error" in place of the value',
  load: (value) =>
    isLoad(value) ? undefined : 'must be like { "id": 1, "progress": 0.5 }, with a progress from 0 to 1',
};

function eventFault(event: Json): string | undefined {
  if (!isJsonObject(event)) return 'must be like { "frame": 10, "down": "ArrowUp" }';
  const { frame, ...kinds } = event;
  if (!Number.isSafeInteger(frame) || (frame as number) < 0) return 'needs a "frame": a whole number, from 1';
  if ((frame as number) > LIMITS.steps)
    return `is at frame ${frame}, and a replay lasts at most ${LIMITS.steps} steps. Correct its "frame", or remove it`;
  const names = Object.keys(EVENT_KINDS);
  if (Object.keys(kinds).length === 0) return `needs one of ${names.join(', ')}`;
  for (const [name, value] of Object.entries(kinds)) {
    const check = own(EVENT_KINDS, name);
    if (!check) return `has the unknown key "${name}".${didYouMean(name, names)} Use one of ${names.join(', ')}`;
    const fault = check(value);
    if (fault) return `has a bad "${name}": it ${fault}`;
  }
  return undefined;
}

/** What must hold after a step. It is about an `object`, a value of the `store`, or a line of the `log`. */
export type Expectation = {
  frame: number;
  /** A flat id. With no `field`, the object or its `component` must exist, or with `gone` must not. */
  object?: string;
  /** The scene to look in. Without it, the first one loaded that has the object. */
  scene?: string;
  component?: string;
  field?: string;
  value?: Json;
  within?: number;
  gone?: boolean;
  log?: string;
  store?: string;
};

export const DEFAULT_TOLERANCE = 0.001;

/** An expected position is local, so it changes with the object's parent. */
function rebase(expectation: JsonObject, change: Affine): JsonObject | undefined {
  if (typeof expectation.field !== 'string' || expectation.value === undefined) return expectation;
  const value = rebaseValue(expectation.field, expectation.value, change);
  return value === undefined ? undefined : { ...expectation, value };
}

const STEP_RULES = { integer: true, min: 0, max: LIMITS.steps };

const expectationFields = {
  frame: field.number(0, { doc: 'The step after which it must hold.', label: 'Step', ...STEP_RULES }),
  object: field.string('', { doc: 'The id of the object, such as /ship.', objectId: 'flat', rebase }),
  scene: field.asset([SCENE_SUFFIX], { doc: 'The scene to look in, when several are loaded.' }),
  component: field.string('', { doc: "One of the object's components.", componentOf: 'object' }),
  field: field.string('', { doc: 'A field, or a part of one such as position[1].' }),
  value: field.custom<Json>(null, {
    doc: 'What the field must be.',
    widget: 'json',
    fault: () => undefined,
    standsFor: { target: targetNamedBy },
  }),
  within: field.number(DEFAULT_TOLERANCE, { doc: 'How far each number may be off.', min: 0 }),
  gone: field.boolean(false, { doc: 'The object or component must not exist.' }),
  log: field.string('', { doc: 'Text that the game must have printed by then.' }),
  store: field.string('', { doc: 'The name of a value in the store.', format: 2 }),
};

function expectationFault({
  object,
  component,
  field,
  value = null,
  gone,
  log,
  store,
}: Expectation): string | undefined {
  if (store && (object || component || field || gone || log))
    return 'has a "store", so it cannot be about anything else too';
  if (store) return value === null ? 'needs a "value" for its "store"' : undefined;
  if (log) return object || component || field || gone ? 'has a "log", so it cannot be about an object too' : undefined;
  if (!object) return 'needs an "object" or a "log"';
  if (gone && field) return 'cannot have both "gone" and a "field"';
  if (field && value === null) return 'needs a "value" for its "field"';
  return !field && value !== null ? 'needs a "field" for its "value"' : undefined;
}

const validate = ({ expect = [] }: { expect?: Expectation[] }): Finding[] =>
  expect.flatMap((expectation, i) => {
    const fault = expectationFault(expectation);
    return fault ? { severity: 'error', field: `expect[${i}]`, message: `expect[${i}] ${fault}.` } : [];
  });

const { seed, ...launch } = LAUNCH_FIELDS;

const fields = {
  scene: field.asset([SCENE_SUFFIX], { doc: 'Where it starts; by default the main scene.' }),
  frames: field.number(0, { doc: 'The least number of steps that it lasts.', label: 'Steps', ...STEP_RULES }),
  seed,
  engineVersion: field.string('', { doc: 'The version of Diorama that recorded it.', label: 'Recorded by' }),
  ...launch,
  events: field.list(
    field.custom<JsonObject>(
      { frame: 1, down: 'Space' },
      { doc: 'One input, and the step that it comes before.', widget: 'replayEvent', fault: eventFault },
    ),
    { doc: 'What the player did.', itemLabel: 'Event', widget: 'replayEvents' },
  ),
  expect: field.list(field.record(expectationFields, { doc: 'One thing that must hold.' }), {
    doc: 'What must hold for it to pass as a test.',
    label: 'Expectations',
    itemLabel: 'Expectation',
  }),
};

export const REPLAY_SUFFIX = '.replay.json';

export const REPLAY_FILE_TYPE: FileType = {
  suffix: REPLAY_SUFFIX,
  label: 'Replay',
  icon: 'clapperboard',
  fields,
  validate,
  sceneOf: (expectation, replay, mainScene) => String(expectation.scene || replay.scene || mainScene),
};

/** `values` lacks `format`. With no error among the findings, it can be played as a `Replay`. */
export function checkReplay(values: JsonObject): Finding[] {
  const findings = checkValues(fields, values);
  return hasErrors(findings) ? findings : [...findings, ...validate(values)];
}

/** For whoever plays a replay. One that names no version, such as one written by hand, is played without comment. */
export function versionFindings({ engineVersion }: { engineVersion?: string }): Finding[] {
  if (!engineVersion || engineVersion === ENGINE_VERSION) return [];
  const message = `Diorama ${engineVersion} recorded this replay, and this is ${ENGINE_VERSION}, so it may play differently. If it still does what it should, save it again.`;
  return [{ severity: 'warning', field: 'engineVersion', message }];
}
