import type { AnimatorData } from '@diorama/engine/features/animator/schema';
import { applyClip, targetOfTrack } from '@diorama/engine/features/animator/tracks';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import type { Entity } from '@diorama/engine/world/entity';
import { useTimeline } from './timeline';

/** The objects that the last frame of each viewport wrote to. */
const written = new WeakMap<ScenePreview, Set<Entity>>();

/** Only the viewport's world is changed, never the document. */
export function previewClip(preview: ScenePreview): void {
  const { shown, clip: index, time, preview: mode } = useTimeline.getState();
  for (const entity of written.get(preview) ?? []) preview.restore(entity);
  written.delete(preview);
  const animator =
    mode !== 'off' && shown?.scene === preview.scene.path ? preview.componentAt(shown.address) : undefined;
  const clip = (animator?.data as AnimatorData | undefined)?.clips?.[index];
  if (!animator || !clip) return;
  written.set(preview, new Set(clip.tracks.map((track) => targetOfTrack(track, animator.entity))));
  applyClip(preview.world, animator.entity, clip, time);
}
