import type { Effect } from '@diorama/engine/features/particles/effect';
import { isPreviewing, previewEffects, seekEffect } from '@diorama/engine/features/particles/preview';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';

const heldByScene = new WeakMap<ScenePreview, Map<string, number>>();

/** By component address, the moment in seconds at which the scrubber holds an effect still. */
export function heldEffects(preview: ScenePreview): Map<string, number> {
  const held = heldByScene.get(preview) ?? new Map();
  heldByScene.set(preview, held);
  return held;
}

export function preparePreview(preview: ScenePreview): void {
  if (!isPreviewing(preview.world)) previewEffects(preview.world);
  for (const [address, seconds] of heldEffects(preview)) {
    const effect = preview.componentAt(address) as Effect | undefined;
    if (effect) seekEffect(preview.world, effect, seconds);
  }
}
