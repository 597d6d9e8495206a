import type { Sprite } from '@diorama/engine/features/sprite/flipbook';
import { facingIn } from '@diorama/engine/features/state-machine/directions';
import type { Machine } from '@diorama/engine/features/state-machine/machine';
import { spriteOf } from '@diorama/engine/features/state-machine/players';
import { stateMachineType } from '@diorama/engine/features/state-machine/schema';
import { facingParameterOf, firstStateOf } from '@diorama/engine/features/state-machine/step';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';

type Look = Pick<Sprite['data'], 'animation' | 'flipX'>;

/** The sprites of each viewport that show a machine's look, with the data that holds it. An edit replaces that data. */
const written = new WeakMap<ScenePreview, Map<Sprite, Sprite['data']>>();

function firstLookOf(machine: Machine, sprite: Sprite): Look | undefined {
  const state = firstStateOf(machine);
  if (state?.plays !== 'flipbook') return undefined;
  const facing = facingIn(state, facingParameterOf(machine, state)?.value ?? 0, 0);
  const animation = facing?.animation ?? state.animation;
  return animation === ''
    ? undefined
    : { animation, flipX: facing && state.mirror ? facing.isMirrored : sprite.data.flipX };
}

/** Shows each machine's sprite as the game starts it. What a clip's preview has keyed comes first. */
export function previewMachines(preview: ScenePreview): void {
  const { world, scene } = preview;
  const [last, now] = [written.get(preview), new Map<Sprite, Sprite['data']>()];
  for (const machine of world.components.all(stateMachineType) as Machine[]) {
    const sprite = machine.enabled ? spriteOf(world, machine) : undefined;
    const look = sprite && firstLookOf(machine, sprite);
    if (!sprite || !look) continue;
    const stored = (): unknown => scene.component(preview.addressOfComponent(sprite) ?? '')?.values.animation ?? '';
    if (last?.get(sprite) !== sprite.data && sprite.data.animation !== stored()) continue;
    now.set(sprite, sprite.data);
    if (sprite.data.animation === look.animation && sprite.data.flipX === look.flipX) continue;
    Object.assign(sprite.data, look);
    world.components.touch(sprite);
  }
  for (const [sprite, data] of last ?? []) if (!now.has(sprite) && sprite.data === data) preview.restore(sprite.entity);
  written.set(preview, now);
}
