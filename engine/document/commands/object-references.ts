import { expandObject, typeOfRecord } from '../expansion';
import { mapReferences } from '../field-values';
import { componentAddress, splitFirst } from '../ids';
import { type JsonObject, own } from '../json';
import type { ObjectRecord } from '../scene';
import type { ComponentType } from '../schema';
import type { ProjectReader } from '../transaction';

/** Points a record's references, in its components and its overrides, at the new ids of renamed objects. */
export function withRenamedTargets(
  project: ProjectReader,
  path: string,
  record: ObjectRecord,
  newIds: ReadonlyMap<string, string>,
): ObjectRecord {
  let isChanged = false;
  const retarget = (type: ComponentType | undefined, values: JsonObject): JsonObject =>
    mapReferences(type?.fields ?? {}, values, ({ kind, target }) => {
      const [first, rest] = splitFirst(target);
      const id = kind === 'object' ? newIds.get(first) : undefined;
      if (id === undefined) return target;
      isChanged = true;
      return `${target.startsWith('/') ? '/' : ''}${id}${rest === undefined ? '' : `/${rest}`}`;
    });

  const components = record.components.map((component) => ({
    ...component,
    values: retarget(typeOfRecord(project, component), component.values),
  }));
  let { overrides } = record;
  for (const object of overrides ? expandObject(project, path, record).objects.slice(1) : []) {
    for (const { key, type } of object.components) {
      const address = componentAddress(object.address.slice(record.key.length + 1), key);
      const values = own(overrides, address);
      if (values) overrides = { ...overrides, [address]: retarget(type, values) };
    }
  }
  return isChanged ? { ...record, components, overrides } : record;
}
