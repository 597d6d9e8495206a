import { TEXTURE_FIELDS } from '@diorama/engine/assets/material/component';
import { readMaterial } from '@diorama/engine/assets/material/format';
import { parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonArray, isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { rooted } from '@diorama/engine/base/paths';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { field } from '@diorama/engine/document/schema/fields';
import { Binding, type Subject } from '../../fields/binding';

/** A row for each sampler of the components' material, and for any other that they give a picture. */
export function samplerRows(binding: Binding): Binding | undefined {
  const { editor, subjects, values } = binding;
  if (!values.every((list) => isJsonArray(list) && list.every(isJsonObject))) return undefined;
  const lists = values as JsonObject[][];
  const beside = [...parseFieldPath(binding.path).slice(0, -1), 'material'];
  const declared = subjects.flatMap((subject) => {
    const material = soundValues(editor.project, rooted(String(valueAt(subject.values, beside))));
    return material ? readMaterial(material).samplers.map(({ name }) => name) : [];
  });
  const names = [...new Set([...declared, ...lists.flat().map(({ sampler }) => String(sampler))])];
  if (!names.every((name) => /^[a-z]\w*$/i.test(name))) return undefined;
  const imagesIn = (list: JsonObject[]): JsonObject =>
    Object.fromEntries(names.map((name) => [name, list.find(({ sampler }) => sampler === name)?.image ?? '']));
  const rows = subjects.map(
    (subject, i): Subject => ({
      values: imagesIn(lists[i]),
      baseline: imagesIn([]),
      problems: subject.problems.flatMap((problem) => {
        const at = lists[i].findIndex((_, k) => problem.field?.startsWith(`${binding.path}[${k}]`));
        return at < 0 ? [] : { ...problem, field: String(lists[i][at].sampler) };
      }),
      command(name, image) {
        const list = [
          ...lists[i].filter(({ sampler }) => sampler !== name),
          ...(image ? [{ sampler: name, image }] : []),
        ];
        return subject.command(binding.path, list);
      },
    }),
  );
  const fields = Object.fromEntries(names.map((name) => [name, { ...TEXTURE_FIELDS.image, label: name }]));
  return new Binding(editor, binding.owner, rows, field.record(fields, { doc: '' }), '');
}
