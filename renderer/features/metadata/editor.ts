import { isJsonObject, type Json } from '@diorama/engine/base/json';
import { type Field, field } from '@diorama/engine/document/schema/fields';
import { metadataType } from '@diorama/engine/features/metadata/schema';
import { Binding } from '../../fields/binding';
import type { FeatureEditor } from '../feature-editor';
import { AddValue, isPlainName } from './AddValue';

function fieldFor(name: string, value: Json | undefined): Field {
  const options = { doc: 'A value of your own. Reset removes it.', label: name };
  if (typeof value === 'number') return field.number(0, options);
  if (typeof value === 'boolean') return field.boolean(false, options);
  return typeof value === 'string'
    ? field.string('', options)
    : field.custom(null, { ...options, widget: 'json', fault: () => undefined });
}

/** A row for each value. With a name that a field's path cannot hold, they are shown as JSON instead. */
function valueRows({ editor, owner, subjects, path, value }: Binding): Binding | undefined {
  if (!isJsonObject(value) || !Object.keys(value).every(isPlainName)) return undefined;
  const fields = Object.fromEntries(Object.entries(value).map(([name, each]) => [name, fieldFor(name, each)]));
  return new Binding(editor, owner, subjects, field.record(fields, { doc: '' }), path);
}

export const featureEditor: FeatureEditor = {
  rows: { namedValues: valueRows },
  sections: { [metadataType.name]: AddValue },
  gizmos: [{ type: metadataType.name, marker: { icon: 'M3 3h8l10 10-8 8L3 11zM7.5 7.5h.01', color: '#b8c0d8' } }],
};
