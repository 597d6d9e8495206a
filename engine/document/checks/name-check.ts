import { own } from '../../base/json';
import { hasErrors } from '../../base/problem';
import type { ExpandedScene } from '../model/expanded-scene';
import type { ResolvedComponent } from '../model/expansion';
import { checkValues } from '../schema/field-check';
import { liveData } from '../schema/field-values';
import { soundValues } from './validation';

/** What a component would say if one of its fields had this name, such as that its atlas has no such animation. */
export function faultOfName(
  { project }: ExpandedScene,
  { type, values }: ResolvedComponent,
  fieldName: string,
  name: string,
): string | undefined {
  const field = own(type?.fields, fieldName);
  if (!type || field?.kind !== 'string' || !field.refersTo || hasErrors(checkValues(type.storedFields, values)))
    return undefined;
  const data = liveData(type.fields, { ...values, [fieldName]: name });
  const linked = type.validateLinks?.(
    data,
    (path) => soundValues(project, path),
    () => undefined,
  );
  return [...(type.validate?.(data) ?? []), ...(linked ?? [])].find((finding) => finding.field === fieldName)?.message;
}
