import { type Affine, identity, transformAll } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { type AnimatorData, animatorType, type Track } from '@diorama/engine/features/animator/schema';
import { sample, targetOfTrack } from '@diorama/engine/features/animator/tracks';
import { NO_ENTITY } from '@diorama/engine/world/entity';
import type { Gizmo, GizmoSubject } from '../../viewport/gizmo';
import { handlesIn } from '../../viewport/handles';
import { useTimeline } from './timeline';

const COLOR = '#f0b357';
/** Points along a path. They are evenly spaced in time, so their spacing shows the speed. */
const DOTS = 48;

/** The tracks of the clip that move a whole object, each with the space that its keys are in. */
function pathsOf({
  preview: { world },
  component,
  item,
}: GizmoSubject<AnimatorData>): { at: string; track: Track; space: Affine; duration: number }[] {
  const { shown, clip: chosen } = useTimeline.getState();
  const index = shown?.address === item.address ? chosen : 0;
  const { tracks = [], duration = 0 } = component.data.clips[index] ?? {};
  return tracks.flatMap((track, i) => {
    const entity = targetOfTrack(track, component.entity);
    if (
      track.component !== '' ||
      track.field !== 'position' ||
      !Array.isArray(track.keys[0]?.value) ||
      !world.isAlive(entity)
    )
      return [];
    const parent = world.parentOf(entity);
    return {
      at: `clips[${index}].tracks[${i}]`,
      track,
      duration,
      space: parent === NO_ENTITY ? identity() : world.transforms.worldMatrix(parent).slice(),
    };
  });
}

export const pathGizmo: Gizmo<AnimatorData> = {
  type: animatorType.name,
  paint(overlay, subject) {
    for (const { track, space, duration } of subject.isSelected ? pathsOf(subject) : []) {
      const points = transformAll(
        space,
        Array.from({ length: DOTS + 1 }, (_, i) => sample(track.keys, (duration * i) / DOTS) as Vec2),
      );
      overlay.polygon(points, { stroke: `${COLOR}80`, isOpen: true, width: 1 });
      for (const point of points) overlay.screenCircle(overlay.viewpoint.toScreen(point), 1.5, { fill: COLOR });
    }
  },
  // While it records, a key that lies under the object must not take the drag that would make a new one.
  handles: (subject) =>
    (useTimeline.getState().isRecording ? [] : pathsOf(subject)).flatMap(({ at, track, space }) =>
      track.keys.map(({ time, value }, i) =>
        handlesIn(subject, space, COLOR)(`Move the key at ${time} s`, value as Vec2, (to) => ({
          [`${at}.keys[${i}].value`]: [...to.map(Math.round), ...(value as number[]).slice(2)],
        })),
      ),
    ),
};
