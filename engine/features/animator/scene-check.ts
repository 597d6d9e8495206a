import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { rooted } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { faultOfName } from '../../document/checks/name-check';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import { checkValue } from '../../document/schema/field-check';
import type { Field } from '../../document/schema/fields';
import { animatableField, isStepped, keyedFieldsOf, storedFromKey } from './fields';
import { isNumbers } from './schema';

const recordsIn = (list: Json | undefined): JsonObject[] =>
  isJsonArray(list) ? list.map((item) => (isJsonObject(item) ? item : {})) : [];

/** Why a key does not suit its field. `linked` is the component, if the names that its files offer should be checked. */
function keyFault(
  scene: ExpandedScene,
  field: Field,
  path: string,
  value: Json,
  linked?: ResolvedComponent,
): string | undefined {
  if (!isStepped(field)) return isNumbers(value) ? undefined : `${path} takes numbers.`;
  if (field.kind === 'object' && !isJsonObject(value)) return `${path} takes { "object": "id" }.`;
  if (field.kind === 'asset' && value !== rooted(String(value))) return `${path} takes a path that starts with "/".`;
  const [finding] = checkValue(field, storedFromKey(value), path);
  return (
    finding?.message ??
    (linked && field.kind === 'string' ? faultOfName(scene, linked, path, String(value)) : undefined)
  );
}

function faultOf(scene: ExpandedScene, owner: ResolvedObject, track: JsonObject, clip: JsonObject): string | undefined {
  const { object: id = '', component: componentId = '', field = 'position' } = track;
  const object = id === '' ? owner : scene.byId(String(id));
  // A missing object is reported like any other reference.
  if (!object) return undefined;
  const name = object.id.slice(1);
  const component = object.components.find((each) => each.id === componentId);
  if (componentId !== '' && !component) {
    const advice = didYouMean(
      String(componentId),
      object.components.map((each) => each.id),
    );
    return `A track changes ${name}#${componentId}, which does not exist.${advice || ' Give the track another field, or remove it.'}`;
  }
  const fields = component && !component.type ? {} : keyedFieldsOf(component?.type);
  const keyed = animatableField(fields, String(field));
  if (!keyed) return `A track changes "${field}" of ${name}, which has no such value. Give the track another field.`;
  // Which names there are depends on the time, while the clip changes one of the component's files.
  const changesFile = recordsIn(clip.tracks).some(
    (other) =>
      other.object === track.object &&
      other.component === track.component &&
      own(fields, String(other.field))?.kind === 'asset',
  );
  for (const { time = 0, value = 0 } of recordsIn(track.keys)) {
    const fault = keyFault(scene, keyed, String(field), value, changesFile ? undefined : component);
    if (fault) return `The key at ${time} s does not suit ${name}${component ? `#${componentId}` : ''}: ${fault}`;
  }
  return undefined;
}

/** Warns of tracks that have nothing to change, and of keys that their field cannot take. */
export function checkTracks(scene: ExpandedScene): Problem[] {
  return [...scene.withType('animator')].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    const animators = object.components.filter(({ type }) => type?.name === 'animator');
    return animators.flatMap(({ id, values }) =>
      recordsIn(values.clips).flatMap((clip) =>
        recordsIn(clip.tracks).flatMap((track): Problem[] => {
          const message = faultOf(scene, object, track, clip);
          return message
            ? [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, message }]
            : [];
        }),
      ),
    );
  });
}
