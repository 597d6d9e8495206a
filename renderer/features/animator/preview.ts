import { advanceClip } from '@diorama/engine/assets/atlas/clip';
import type { AnimatorData, Clip, Track } from '@diorama/engine/features/animator/schema';
import { applyClip, targetOfTrack } from '@diorama/engine/features/animator/tracks';
import { clipOfSprite, type Sprite, spriteLiveField } from '@diorama/engine/features/sprite/flipbook';
import { spriteType } from '@diorama/engine/features/sprite/schema';
import type { ScenePreview } from '@diorama/engine/preview/scene-preview';
import { liveFieldsOf } from '@diorama/engine/replay/script-properties';
import type { Entity } from '@diorama/engine/world/entity';
import { useTimeline } from './timeline';

/** The objects that the last frame of each viewport wrote to. */
const written = new WeakMap<ScenePreview, Set<Entity>>();

/** Shows a keyed animation as far through as it has played since the key that started it, unless its frame is keyed. */
function advanceFlipbook({ world }: ScenePreview, owner: Entity, { tracks }: Clip, track: Track, time: number): void {
  const sprite = world.components.byId(targetOfTrack(track, owner), track.component) as Sprite | undefined;
  const keysFrame = ({ object, component, field }: Track): boolean =>
    object === track.object && component === track.component && field === 'frame';
  if (sprite?.type !== spriteType.name || track.field !== 'animation' || tracks.some(keysFrame)) return;
  const flipbook = clipOfSprite(world.game.bundle, sprite);
  if (!flipbook || flipbook.mode === 'still') return;
  const passed = track.keys.filter((key) => key.time <= time).sort((a, b) => a.time - b.time);
  const changed = passed.findLastIndex(({ value }) => value !== sprite.data.animation);
  const playhead = { seconds: 0 };
  advanceClip(
    flipbook,
    playhead,
    (time - (changed < 0 ? 0 : (passed[changed + 1]?.time ?? time))) * sprite.data.playbackRate,
  );
  sprite.data.offset = playhead.seconds / flipbook.duration;
  world.components.touch(sprite);
}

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
  // The viewport runs no flipbooks, so nothing else provides a sprite's frame there.
  preview.game.services.provide(liveFieldsOf(spriteType.name), spriteLiveField);
  applyClip(preview.world, animator.entity, clip, time);
  for (const track of clip.tracks) advanceFlipbook(preview, animator.entity, clip, track, time);
}
