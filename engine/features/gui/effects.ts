import { type JsonObject, own } from '../../base/json';
import { mix32 } from '../../base/math/random';
import { liveData } from '../../document/schema/field-values';
import { scriptsOf } from '../../scripting/api/service';
import type { Bundle } from '../../world/bundle';
import type { World } from '../../world/world';
import { EMITTER_FIELDS, emitterId, type ParticleDesc, STATE_ORDER, statesReached } from '../particles/api';
import { type Gui, type GuiNode, type NodeEffect, nextSerial } from './nodes';

const parsed = new WeakMap<JsonObject, ParticleDesc[]>();

export function emittersIn({ data }: Bundle, path: string): ParticleDesc[] {
  const values = own(data, path);
  if (values && !parsed.has(values))
    parsed.set(
      values,
      ((values.emitters ?? []) as JsonObject[]).map((each) => liveData(EMITTER_FIELDS, each)),
    );
  return (values && parsed.get(values)) ?? [];
}

/** Beside any that it is playing already. */
export function playEffect(world: World, gui: Gui, node: GuiNode): NodeEffect {
  const seed = mix32(mix32(world.game.state.seed) + nextSerial(world));
  const effect = { particles: node.particles, startedAt: world.timeOf(gui.entity), seed };
  node.effects.push(effect);
  return effect;
}

/** Tells listeners of each state that an emitter has entered, and drops the effects that are over. */
export function stepEffects(world: World, gui: Gui, node: GuiNode): void {
  world.components.redraw(gui);
  for (const effect of node.effects) {
    const time = world.timeOf(gui.entity) - effect.startedAt;
    const reached = emittersIn(world.game.bundle, effect.particles).map((desc) =>
      statesReached(desc, time, effect.end),
    );
    const names = (own(world.game.bundle.data, effect.particles)?.emitterNames ?? []) as string[];
    const { callback, told = [] } = effect.listener ?? {};
    for (const [i, count] of reached.entries())
      for (told[i] ??= 0; callback && told[i] < count; told[i]++)
        scriptsOf(world)?.invoke(callback, node.handle, emitterId(names, i), STATE_ORDER[told[i]]);
    if (reached.some((count) => count < STATE_ORDER.length)) continue;
    node.effects = node.effects.filter((other) => other !== effect);
    scriptsOf(world)?.release(callback);
  }
}
