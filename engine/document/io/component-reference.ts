import type { Registry } from '../model/registry';
import type { Field, Fields } from '../schema/fields';
import { OBJECT_FIELDS } from '../schema/schema';

const code = (value: unknown): string => `\`${JSON.stringify(value)}\``;

function kindOf(field: Field): string {
  if (field.kind === 'choice') return field.options.map((option) => `\`${option}\``).join(', ');
  if (field.kind === 'asset') return `a file: ${field.accepts.join(', ')}`;
  if (field.kind === 'list') return `list of ${kindOf(field.item)}`;
  if (field.kind !== 'number' && field.kind !== 'range' && field.kind !== 'vector') return field.kind;
  const shape = 'axes' in field ? `[${field.axes.join(', ')}]` : field.kind === 'range' ? '[min, max]' : 'number';
  const { integer, above, min, max, unit } = field;
  const rules = [
    integer && 'whole',
    above !== undefined && `above ${above}`,
    min !== undefined && `from ${min}`,
    max !== undefined && `up to ${max}`,
    unit,
  ];
  return [shape, ...rules.filter(Boolean)].join(', ');
}

function rowsOf(fields: Fields, prefix = ''): string[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const cells = [`\`${prefix}${name}\``, kindOf(field), code(field.default), field.doc];
    const inner = field.kind === 'list' ? field.item : field;
    const parts =
      inner.kind === 'record' ? rowsOf(inner.fields, `${prefix}${name}${inner === field ? '' : '[]'}.`) : [];
    return [`| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`, ...parts];
  });
}

function section(title: string, about: string, fields: Fields): string {
  const rows = rowsOf(fields);
  const table = rows.length > 0 ? ['', '| Field | Holds | Default | Meaning |', '| - | - | - | - |', ...rows] : [];
  return [`## ${title}`, '', about, ...table].join('\n');
}

/** The manual's page of every field. */
export function componentReference({ componentTypes, settingsFields, features }: Registry): string {
  const sections = [
    '# Component reference',
    'Every field of every component and file, generated from the schemas. Every component also has `id` and `enabled`.',
    'Fields are named as in files. The editor writes `jumpHeight` as **Jump height**, and scripts as `jump_height`.',
    section('Object', 'An entry of `objects` in a scene, prefab or GUI.', OBJECT_FIELDS),
    ...componentTypes.map(({ name, label, doc, fields, hasTransform }) =>
      section(label, `Type \`${name}\`. ${doc}${hasTransform ? ' It has a transform of its own.' : ''}`, fields),
    ),
    ...features
      .flatMap(({ files = [] }) => files)
      .flatMap(({ label, suffix, fields }) => (fields ? section(`${label} file`, `\`*${suffix}\``, fields) : [])),
    section('Project settings', '`diorama.json`', settingsFields),
  ];
  return `${sections.join('\n\n')}\n`;
}
