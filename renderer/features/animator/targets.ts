import { joinFieldPath, parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { completeValues } from '@diorama/engine/document/schema/field-values';
import { type Field, type Fields, wordsOf } from '@diorama/engine/document/schema/fields';
import { animatableField, isStepped, keyedFieldsOf } from '@diorama/engine/features/animator/fields';
import type { KeyValue } from '@diorama/engine/features/animator/schema';

/** What a stored track changes. */
export type Place = {
  object: string;
  component: string;
  field: string;
};

export interface Target {
  /** Like "lamp#glow". Empty for the animator's own object. */
  owner: string;
  label: string;
  /** Both are absent when the track has nothing to change. */
  field?: Field;
  /** What the scene itself has there. */
  value?: KeyValue;
  /** All that the scene gives the object or the component. */
  values: JsonObject;
}

/** A field's stored value as a key holds it. */
export function keyFromStored(field: Field | undefined, value: Json): KeyValue {
  if (field?.kind === 'object') return { object: String(value).replace(/^\//, '') };
  return (field?.kind === 'asset' ? rooted(String(value)) : value) as KeyValue;
}

export function sourceOf(object: ResolvedObject | undefined, id: string): { fields: Fields; values: JsonObject } {
  const component = object?.components.find((each) => each.id === id);
  const fields = component?.type || (object && id === '') ? keyedFieldsOf(component?.type) : {};
  return { fields, values: completeValues(fields, (component ?? object)?.values ?? {}) };
}

export function resolveTarget(scene: ExpandedScene, own: ResolvedObject, place: Place): Target {
  const id = place.object.replace(/^\//, '');
  const object = id === '' ? own : scene.byId(`/${id}`);
  const { fields, values } = sourceOf(object, place.component);
  const steps = parseFieldPath(place.field);
  const whole = animatableField(fields, steps.slice(0, -1).join('.'));
  const axes =
    whole?.kind === 'vector'
      ? whole.axes
      : whole?.kind === 'color'
        ? 'rgba'
        : whole?.kind === 'range'
          ? ['min', 'max']
          : whole && 'xyz';
  const words = steps.map((step, i) =>
    typeof step === 'string' ? wordsOf(step) : (i === steps.length - 1 && axes?.[step]) || step + 1,
  );
  const [field, value] = [animatableField(fields, place.field), valueAt(values, steps)];
  return {
    owner: `${id}${place.component && `#${place.component}`}`,
    label: words.join(' '),
    field,
    value: value === undefined ? undefined : keyFromStored(field, value),
    values,
  };
}

function pathsIn(field: Field, value: Json | undefined, path: string): string[] {
  if (field.kind === 'record')
    return Object.entries(field.fields).flatMap(([name, child]) => {
      const siblings = isJsonObject(value) ? value : {};
      return (child.shownWhen?.(siblings) ?? true) ? pathsIn(child, siblings[name], joinFieldPath(path, name)) : [];
    });
  if (field.kind === 'list')
    return (isJsonArray(value) ? value : []).flatMap((item, i) => pathsIn(field.item, item, joinFieldPath(path, i)));
  const isNumeric = (each: Json | undefined): boolean => [each].flat().every(Number.isFinite);
  if (field.kind === 'custom')
    return Object.entries(isJsonObject(value) ? value : {}).flatMap(([name, each]) =>
      isNumeric(each) ? joinFieldPath(path, name) : [],
    );
  if (field.kind === 'number' || field.kind === 'rotation' || isStepped(field)) return [path];
  const hasParts = field.kind === 'vector' || field.kind === 'color' || field.kind === 'range';
  return hasParts ? [path, ...(field.default as number[]).map((_, i) => joinFieldPath(path, i))] : [];
}

/** Every field of an object that keys can change. */
export function placesOf(own: ResolvedObject, object: ResolvedObject): Place[] {
  const components = object.components.filter(({ type }) => type?.name !== 'animator').map(({ id }) => id);
  return ['', ...components].flatMap((component) => {
    const { fields, values } = sourceOf(object, component);
    const paths = pathsIn({ kind: 'record', fields, default: {}, doc: '' }, values, '');
    return paths.map((field) => ({ object: object === own ? '' : object.id.slice(1), component, field }));
  });
}
