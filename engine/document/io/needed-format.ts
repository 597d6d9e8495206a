// A file has the oldest format that can hold it, so an older editor opens all that it would play rightly and refuses the rest.

import { ADD, REMOVE } from '../model/added-components';
import { allComponentTypes, findBuiltInType, findComponentType } from '../model/declared-types';
import { baseIn, rootIn } from '../model/prefab-contents';
import { mapRecordValues } from '../model/references';
import type { Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { formatOfValues, newerFieldsOf } from '../schema/field-format';
import type { ComponentType } from '../schema/schema';

/** The format that a scene's prefab structure needs, whatever its components are. */
export function formatOfStructure(scene: Scene): number {
  const changesComponents = [...scene.uses()].some((use) => use === `=${ADD}` || use === `=${REMOVE}`);
  return changesComponents || baseIn(scene) || rootIn(scene) ? 2 : 1;
}

/** A scene needs format 2 for its structure, for a type that the first release lacks, or for a field that says so. */
export function formatOfScene(project: ProjectReader, path: string, scene: Scene): number {
  const { registry } = project;
  const typeOf = (use: string): ComponentType | undefined =>
    use.startsWith('/') ? registry.componentTypeForFile(use) : findComponentType(project, use);
  // A project's own type of the same name is played alike by every release.
  const isNewer = (type: ComponentType | undefined): boolean =>
    !!type && !!registry.featureGivingWay(type.name) && findBuiltInType(project, type.name) === type;
  const uses = [...scene.uses()];
  if (formatOfStructure(scene) > 1 || uses.map(typeOf).some(isNewer)) return 2;

  const holders = uses.filter((use) => newerFieldsOf(typeOf(use)?.fields).length > 0);
  const overridden = allComponentTypes(project).flatMap(({ fields }) =>
    newerFieldsOf(fields).map((name) => `=${name}`),
  );
  let format = 1;
  for (const record of scene.recordsUsing([...holders, ...overridden])) {
    mapRecordValues(project, path, record, (values, { fields }) => {
      format = Math.max(format, formatOfValues(fields, values));
      return values;
    });
    if (format > 1) break;
  }
  return format;
}
