import { checkValues } from './field-check';
import { field } from './fields';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from './json';
import { GAMEPAD_INPUTS, KEY_CODES } from './key-codes';
import type { Finding } from './problem';
import { saveFault } from './saves';
import type { FileType } from './schema';
import { didYouMean } from './suggest';

/** Finishes the sentence "<name> ..." for a bad value. */
type Fault = (value: Json | undefined) => string | undefined;

const keyFault: Fault = (value) => {
  if (typeof value === 'string' && KEY_CODES.has(value)) return undefined;
  const guess = typeof value === 'string' && [...KEY_CODES].find((code) => code.toLowerCase() === value.toLowerCase());
  return `must be a KeyboardEvent.code such as "${guess || 'KeyW'}", not ${JSON.stringify(value)?.slice(0, 40)}`;
};

const isPair = (value: Json | undefined, above: number): boolean =>
  isJsonArray(value) && value.length === 2 && value.every((n) => Number.isFinite(n) && (n as number) > above);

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

/** One entry for each key of `InputEvent`. */
const EVENT_KINDS: Record<string, Fault> = {
  down: keyFault,
  up: keyFault,
  pointer: (value) => (isPair(value, -Infinity) ? undefined : 'must be [x, y] in pixels'),
  screen: (value) => (isPair(value, 0) ? undefined : 'must be [width, height] in pixels, both above 0'),
  wheel: (value) => (value === 1 || value === -1 ? undefined : 'must be 1 for up, or -1'),
  text: (value) => (typeof value === 'string' ? undefined : 'must be text in quotes'),
  touch: (value) => (isTouch(value) ? undefined : 'must be like { "id": 0, "at": [x, y] }, with no "at" for a lift'),
  gamepad: (value) =>
    isGamepad(value) ? undefined : 'must be like { "index": 0, "input": "GamepadStart", "value": 1 }',
  focus: (value) => (typeof value === 'boolean' ? undefined : 'must be true or false'),
};

function eventFault(event: Json): string | undefined {
  if (!isJsonObject(event)) return 'must be like { "frame": 10, "down": "ArrowUp" }';
  const { frame, ...kinds } = event;
  if (!Number.isSafeInteger(frame) || (frame as number) < 0) return 'needs a "frame": a whole number, from 1';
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

const fields = {
  seed: field.number(0, { doc: 'Where the random numbers start.', integer: true }),
  saved: field.custom<JsonObject>({}, { doc: 'What earlier plays had saved.', widget: 'savedData', fault: saveFault }),
  events: field.list(
    field.custom<JsonObject>(
      { frame: 1, down: 'Space' },
      { doc: 'One input, and the step that it comes before.', widget: 'replayEvent', fault: eventFault },
    ),
    { doc: 'What the player did.', itemLabel: 'Event' },
  ),
};

export const REPLAY_FILE_TYPE: FileType = { suffix: '.replay.json', label: 'Replay', icon: 'clapperboard', fields };

/** `values` lacks `format`. With no error among the findings, it can be played as a `Replay`. */
export function checkReplay(values: JsonObject): Finding[] {
  return checkValues(fields, values);
}
