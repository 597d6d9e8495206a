import type { AnimatorData } from '@diorama/engine/features/animator/schema';
import { applyClip, targetOfTrack } from '@diorama/engine/features/animator/tracks';
import type { LiveScene } from '@diorama/engine/preview/scene-preview';
import type { Entity } from '@diorama/engine/world/entity';
import { useTimeline } from './timeline';

/** The objects that the last frame of each viewport wrote to. */
const written = new WeakMap<LiveScene, Set<Entity>>();

/** Only the viewport's world is changed, never the document. */
export function previewClip(live: LiveScene): void {
  const { shown, clip: index, time, preview } = useTimeline.getState();
  for (const entity of written.get(live) ?? []) live.restore(entity);
  written.delete(live);
  const animator = preview !== 'off' && shown?.scene === live.scene.path ? live.componentAt(shown.address) : undefined;
  const clip = (animator?.data as AnimatorData | undefined)?.clips?.[index];
  if (!animator || !clip) return;
  written.set(live, new Set(clip.tracks.map((track) => targetOfTrack(track, animator.entity))));
  applyClip(live.world, animator.entity, clip, time);
}
