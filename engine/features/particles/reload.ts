import { jsonEqual } from '../../base/json';
import { liveData } from '../../document/schema/field-values';
import type { Bundle } from '../../world/bundle';
import type { Game } from '../../world/game';
import { activate } from './control';
import type { Effect } from './effect';
import { type ParticleFxData, particleFxType } from './schema';

type Emitters = ParticleFxData['emitters'];

/** By scene, object and component. */
function emittersIn({ scenes }: Bundle): Map<string, Emitters> {
  const found = new Map<string, Emitters>();
  for (const [path, { objects }] of Object.entries(scenes)) {
    for (const object of objects) {
      for (const { id, type, values } of object.components) {
        if (type === particleFxType.name)
          found.set(`${path}:${object.id}#${id}`, liveData(particleFxType.fields, values).emitters as Emitters);
      }
    }
  }
  return found;
}

/** Gives edited emitters to every effect that still has the old ones, spawned copies too. */
export function reloadEffects(game: Game, previous: Bundle): void {
  const before = emittersIn(previous);
  const edits = [...emittersIn(game.bundle)].filter(
    ([key, now]) => before.has(key) && !jsonEqual(before.get(key), now),
  );
  for (const world of game.worlds) {
    for (const effect of world.components.all(particleFxType) as Effect[]) {
      const edit = edits.find(([key]) => jsonEqual(before.get(key), effect.data.emitters));
      if (!edit) continue;
      effect.data.emitters = structuredClone(edit[1]);
      if (effect.enabled && effect.state) activate(world, effect);
    }
  }
}
