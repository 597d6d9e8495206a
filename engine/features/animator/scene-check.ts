import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Problem } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedObject } from '../../document/model/expansion';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import { animatableField } from './fields';

const recordsIn = (list: Json | undefined): JsonObject[] =>
  isJsonArray(list) ? list.map((item) => (isJsonObject(item) ? item : {})) : [];

function faultOf(scene: ExpandedScene, owner: ResolvedObject, track: JsonObject): string | undefined {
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
  if (animatableField(component ? (component.type?.storedFields ?? {}) : TRANSFORM_FIELDS, String(field)))
    return undefined;
  return `A track changes "${field}" of ${name}, which is no number, vector or colour there. Give the track another field.`;
}

/** Warns of tracks that have nothing to change. */
export function checkTracks(scene: ExpandedScene): Problem[] {
  return [...scene.withType('animator')].flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    const animators = object.components.filter(({ type }) => type?.name === 'animator');
    return animators.flatMap(({ id, values }) =>
      recordsIn(values.clips).flatMap((clip) =>
        recordsIn(clip.tracks).flatMap((track): Problem[] => {
          const message = faultOf(scene, object, track);
          return message
            ? [{ severity: 'warning', file: scene.path, object: object.id.slice(1), component: id, message }]
            : [];
        }),
      ),
    );
  });
}
