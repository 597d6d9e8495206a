import type { Effect } from '@diorama/engine/features/particles/effect';
import { isPreviewing, previewEffects, seekEffect } from '@diorama/engine/features/particles/preview';
import type { LiveScene } from '@diorama/engine/preview/scene-preview';

const heldByScene = new WeakMap<LiveScene, Map<string, number>>();

/** By component address, the moment in seconds at which the scrubber holds an effect still. */
export function heldEffects(live: LiveScene): Map<string, number> {
  const held = heldByScene.get(live) ?? new Map();
  heldByScene.set(live, held);
  return held;
}

export function preparePreview(live: LiveScene): void {
  if (!isPreviewing(live.world)) previewEffects(live.world);
  for (const [address, seconds] of heldEffects(live)) {
    const effect = live.componentAt(address) as Effect | undefined;
    if (effect) seekEffect(live.world, effect, seconds);
  }
}
