import { type JsonObject, own } from '../../base/json';
import { hasErrors } from '../../base/problem';
import type { ExpandedScene } from '../model/expanded-scene';
import type { ResolvedComponent } from '../model/expansion';
import type { ProjectFile } from '../model/project-file';
import type { ProjectReader } from '../model/transaction';
import { checkValues } from '../schema/field-check';
import { liveData } from '../schema/field-values';
import { soundValues } from './validation';

interface Verdict {
  fault: string | undefined;
  /** The files that were read. The verdict is valid until one of them changes. */
  read: [path: string, ProjectFile | undefined][];
}

/** By a component's values, and then by field and name. Scene checks ask again after every edit. */
const verdicts = new WeakMap<JsonObject, Map<string, Verdict>>();

function judge(project: ProjectReader, { type, values }: ResolvedComponent, field: string, name: string): Verdict {
  const read: Verdict['read'] = [];
  if (!type || hasErrors(checkValues(type.storedFields, values))) return { fault: undefined, read };
  const data = liveData(type.fields, { ...values, [field]: name });
  const readLinked = (path: string): JsonObject | undefined => {
    read.push([path, project.files.get(path)]);
    return soundValues(project, path);
  };
  const findings = [
    ...(type.validate?.(data) ?? []),
    ...(type.validateLinks?.(data, readLinked, () => undefined) ?? []),
  ];
  return { fault: findings.find((finding) => finding.field === field)?.message, read };
}

/** What a component would say if one of its fields had this name, such as that its atlas has no such animation. */
export function faultOfName(
  { project }: ExpandedScene,
  component: ResolvedComponent,
  fieldName: string,
  name: string,
): string | undefined {
  const field = own(component.type?.fields, fieldName);
  if (field?.kind !== 'string' || !field.refersTo) return undefined;
  const known = verdicts.get(component.values) ?? new Map<string, Verdict>();
  const key = `${fieldName} ${name}`;
  if (!known.get(key)?.read.every(([path, file]) => project.files.get(path) === file))
    verdicts.set(component.values, known.set(key, judge(project, component, fieldName, name)));
  return known.get(key)?.fault;
}
