import type { Node } from '@babel/types';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../../base/json';
import { rooted } from '../../../base/paths';
import { type Color, type Field, field } from '../../../document/schema/fields';
import { DeclarationError } from './syntax';

// What each `Field.…` of a module declares. A game carries these, so they are plain JSON.

const OPTION_NAMES = ['min', 'max', 'step', 'integer', 'unit', 'label', 'section', 'doc'];
const WHITE: Color = [1, 1, 1, 1];

type Options = JsonObject & { doc: string };

function optionsOf(node: Node, kind: string, given: Json | undefined, doc: string): Options {
  const values = isJsonObject(given) ? given : {};
  const unknown = Object.keys(values).find((name) => !OPTION_NAMES.includes(name));
  if (unknown)
    throw new DeclarationError(node, `${kind} has no option "${unknown}". It takes ${OPTION_NAMES.join(', ')}.`);
  return { ...values, doc: typeof values.doc === 'string' ? values.doc : doc };
}

/** `usual` has the parts, with the value of any that `given` leaves out. */
function spatialField(
  spatial: 'point' | 'rect',
  usual: Record<string, number>,
  given: Json | undefined,
  options: Options,
): Field {
  const parts = Object.entries(usual).map(([name, value]) => {
    const rules = name.length > 1 && { min: 0 };
    return [
      name,
      field.number((isJsonObject(given) ? (given[name] ?? value) : value) as number, { doc: options.doc, ...rules }),
    ];
  });
  // A default of another shape is kept, for the check of defaults to name it.
  const record = field.record(Object.fromEntries(parts), { ...options, widget: 'inline', spatial });
  return { ...record, default: given === undefined || isJsonObject(given) ? {} : given };
}

/** A list of `{ at, value }`. Values without a place are spread evenly from 0 to 1. */
function stopsField(value: Field, given: Json, options: Options & { widget: string }): Field {
  const stop = field.record(
    { at: field.number(0, { doc: 'From 0 to 1.', min: 0, max: 1 }), value },
    { doc: options.doc },
  );
  const stops = isJsonArray(given)
    ? given.map((each, i) => (isJsonObject(each) ? each : { at: i / Math.max(1, given.length - 1), value: each }))
    : given;
  return { ...field.list(stop, { ...options, itemLabel: 'Stop' }), default: stops };
}

const textsIn = (value: Json | undefined): string[] => [value].flat().map(String);

const KINDS: Record<string, (first: Json | undefined, options: Options, second: Json | undefined) => Field> = {
  number: (first, options) => field.number(first as number, options),
  color: (first = WHITE, options) => field.color(first as Color, options),
  entity: (_, options) => field.object(options),
  asset: (first, options) => field.asset(textsIn(first), options),
  name: (first, options) => field.string(first as string, { ...options, widget: 'extensionName', scriptType: 'hash' }),
  key: (first, options) => field.string('', { ...options, widget: 'tableKey', keyOf: rooted(String(first)) }),
  choice: (first, options, second) => field.choice(first as string, textsIn(second), options),
  point: (first, options) => spatialField('point', { x: 0, y: 0 }, first, options),
  rect: (first, options) => spatialField('rect', { x: 0, y: 0, width: 100, height: 100 }, first, options),
  radius: (first = 100, options) => field.number(first as number, { min: 0, ...options, spatial: 'radius' }),
  curve: (first = [0, 1], { label: _label, section: _section, ...rules }, second) =>
    stopsField(field.number(0, rules), first, {
      ...(isJsonObject(second) && second),
      doc: rules.doc,
      widget: 'numberStops',
    }),
  gradient: (first = [WHITE, [1, 1, 1, 0]], options) =>
    stopsField(field.color(WHITE, { doc: options.doc }), first, { ...options, widget: 'colorStops' }),
};

/** `kind` is like `Field.number`. */
export function explicitField(node: Node, kind: string, [first, second]: Json[], doc: string): Field {
  const create = own(KINDS, kind.slice('Field.'.length));
  if (!create)
    throw new DeclarationError(node, `There is no ${kind}. Use Field.${Object.keys(KINDS).join(', ')} or list.`);
  if (kind === 'Field.choice' && second === undefined)
    throw new DeclarationError(
      node,
      "Field.choice takes its default and then its choices, like Field.choice('easy', ['easy', 'hard']).",
    );
  return create(first, optionsOf(node, kind, second, doc), second);
}

export function listField(node: Node, item: Field, [initial = [], options]: Json[], doc: string): Field {
  const itemLabel = item.spatial === 'point' ? 'Point' : 'Item';
  return { ...field.list(item, { ...optionsOf(node, 'Field.list', options, doc), itemLabel }), default: initial };
}
