import { TIME_TOLERANCE } from '../../base/math/scalar';
import type { Color } from '../../document/schema/fields';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { Simulation } from '../../world/feature';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import { type HitFlashData, hitFlashType } from './schema';

interface FlashState {
  /** In seconds. Absent while it is not flashing. */
  remaining?: number;
  /** What has touched it in this step, and in the last in which time passed. */
  touching: Entity[];
  touched: Entity[];
}

type HitFlash = Component<HitFlashData, FlashState>;

function show(world: World, flash: HitFlash, remaining: number | undefined): void {
  const { entity, data, state } = flash;
  const [red, green, blue, alpha] = data.color;
  state.remaining = remaining;
  for (const each of [entity, ...world.descendantsOf(entity)]) {
    for (const sprite of world.components.of(each).filter(({ type }) => type === 'sprite')) {
      (sprite.data as { flash: Color }).flash = [
        red,
        green,
        blue,
        alpha * Math.min(1, (remaining ?? 0) / data.seconds),
      ];
      world.components.touch(sprite);
    }
  }
}

function hear(world: World, flash: HitFlash, { name, data }: Message): void {
  if (name === 'flash') show(world, flash, flash.data.seconds);
  if (name !== 'collision_response' || flash.data.when !== 'touched') return;
  const { other, other_group } = data as { other: Entity; other_group: string };
  if (!['', other_group].includes(flash.data.group)) return;
  flash.state.touching.push(other);
  if (!flash.state.touched.includes(other)) show(world, flash, flash.data.seconds);
}

/** It runs before physics, so a flash is shown at its full strength for a step. */
function fade(world: World, flash: HitFlash): void {
  const { state } = flash;
  if (world.state.dt > 0) Object.assign(state, { touched: state.touching, touching: [] });
  if (state.remaining === undefined) return;
  const remaining = state.remaining - world.dtOf(flash.entity);
  show(world, flash, remaining > TIME_TOLERANCE ? remaining : undefined);
}

export const simulation: Simulation = {
  installWorld(world) {
    const end = (flash: HitFlash): void => {
      if (flash.state?.remaining !== undefined) show(world, flash, undefined);
    };
    world.components.observe<HitFlashData, FlashState>(hitFlashType, {
      added(flash) {
        flash.state = { touching: [], touched: [] };
      },
      enabledChanged: end,
      removed: end,
      message: (flash, message) => flash.enabled && hear(world, flash, message),
    });
    world.addSystem('input', {
      name: 'hit flashes',
      run() {
        for (const flash of world.components.all<HitFlashData, FlashState>(hitFlashType))
          if (flash.enabled) fade(world, flash);
      },
    });
  },
};
