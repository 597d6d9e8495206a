import { checkValues } from './field-check';
import { field } from './fields';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from './json';
import { KEY_CODES } from './key-codes';
import type { Finding } from './problem';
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

/** One entry for each key of `InputEvent`. */
const EVENT_KINDS: Record<string, Fault> = {
  down: keyFault,
  up: keyFault,
  pointer: (value) => (isPair(value, -Infinity) ? undefined : 'must be [x, y] in pixels'),
  screen: (value) => (isPair(value, 0) ? undefined : 'must be [width, height] in pixels, both above 0'),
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
