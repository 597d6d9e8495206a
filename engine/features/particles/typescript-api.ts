import type { TypeScriptApi } from '../../scripting/typescript/api';
import type { Host } from '../../scripting/typescript/runtime/host';
import type { Entity } from '../../world/entity';
import type { World } from '../../world/world';
import * as effects from './control';
import {
  getParticleCount,
  overLifetimeV2,
  overLifetimeV4,
  type ParticleDesc,
  rangeFloat,
  sizeFromSpriteHeight,
} from './descriptor';
import type { Effect } from './effect';
import { preset } from './presets';
import { tryValidate, validationError } from './validation';

function particles(host: Host): object {
  const withEffect =
    <Rest extends unknown[], Result>(work: (world: World, effect: Effect, ...rest: Rest) => Result) =>
    (entity: Entity, ...rest: Rest): Result => {
      const { world } = host.caller;
      world.requireAlive(entity);
      const effect = world.components.first(entity, { name: 'particleFx' });
      if (!effect) throw new Error(`${world.idOf(entity)} has no ParticleFx. Insert one first.`);
      return work(world, effect as Effect, ...rest);
    };
  return {
    ...{
      preset,
      tryValidate,
      validationError,
      getParticleCount,
      rangeFloat,
      overLifetimeV2,
      overLifetimeV4,
      sizeFromSpriteHeight,
    },
    play: withEffect((world, effect, descs: Partial<ParticleDesc>[]) => effects.play(world, effect, descs)),
    restart: withEffect(effects.restart),
    stop: withEffect(effects.stop),
    getDesc: withEffect((_world, effect, index?: number) => effects.getDesc(effect, index)),
  };
}

export const typescriptApi: TypeScriptApi = (host) => ({ Particles: particles(host) });
