import type * as Spine from '@esotericsoftware/spine-core';
import { type Listener, type Pen, Playback, type Playhead, type Point } from '../extension/api';
import type { Page, Runtime } from './rig';

/** An animation that is playing on a track, or fading out beneath a later one. */
export interface Entry extends Playhead {
  name: string;
  rate: number;
  /** Seconds since it began, and how many it takes to replace what is beneath it. */
  age: number;
  blendDuration: number;
  listener?: Listener;
}

/** All that decides a pose, so that Spine's own objects hold nothing that a snapshot would miss. */
export interface SpineState {
  /** From track 1. The last entry of each is its current one. */
  tracks: Entry[][];
  /** The value of its field that it last followed. */
  animation: string;
  /** By slot, an attachment; or an empty name for none. */
  attachments: Map<string, string>;
  /** By IK constraint: a place in the world, or the address of an object. */
  targets: Map<string, unknown>;
  /** The bones that objects follow. */
  followed: string[];
  /** Seconds that it has been updated for. */
  clock: number;
}

const BLENDS = ['alpha', 'add', 'multiply', 'screen'] as const;

const shareOf = ({ age, blendDuration }: Entry): number => (age < blendDuration ? age / blendDuration : 1);

function applyTrack(spine: Runtime, skeleton: Spine.Skeleton, entries: readonly Entry[]): void {
  const animations = entries.map(({ name }) => skeleton.data.findAnimation(name));
  for (const [i, entry] of entries.entries()) {
    const time = Playback.time(entry);
    for (const timeline of animations[i]?.timelines ?? []) {
      // What a later animation does not key goes back to how it was, as that one comes in.
      const fading = entries.filter((_, k) => k > i && !animations[k]?.hasTimeline(timeline.propertyIds));
      const alpha = fading.reduce((left, later) => left * (1 - shareOf(later)), shareOf(entry));
      timeline.apply(skeleton, time, time, null, alpha, spine.MixFrom.current, false, false, false);
    }
  }
}

export function pose(
  spine: Runtime,
  skeleton: Spine.Skeleton,
  state: SpineState,
  physics: Spine.Physics,
  toLocal: (target: unknown) => Point,
): void {
  skeleton.setupPose();
  for (const entries of state.tracks) applyTrack(spine, skeleton, entries);
  for (const [slot, name] of state.attachments)
    skeleton.findSlot(slot)?.pose.setAttachment(name === '' ? null : skeleton.getAttachment(slot, name));
  if (state.targets.size > 0) skeleton.updateWorldTransform(spine.Physics.none);
  for (const [name, target] of state.targets) {
    const bone = skeleton.findConstraint(name, spine.IkConstraint)?.target;
    const { x, y } = toLocal(target);
    const place = bone?.appliedPose.worldToParent(new spine.Vector2(x, y));
    if (place) bone?.pose.setPosition(place.x, place.y);
  }
  skeleton.updateWorldTransform(physics);
}

export function drawSkeleton(renderer: Spine.SkeletonRendererCore, skeleton: Spine.Skeleton, pen: Pen): void {
  for (let command = renderer.render(skeleton); command; command = command.next) {
    const { path, isPremultiplied }: Page = command.texture.getImage();
    // A command has one colour, packed as ARGB.
    const [packed] = command.colors;
    const channel = (shift: number): number => ((packed >>> shift) & 255) / 255;
    pen.mesh({
      positions: command.positions.subarray(0, command.numVertices * 2),
      uvs: command.uvs.subarray(0, command.numVertices * 2),
      indices: command.indices.subarray(0, command.numIndices),
      image: path,
      isPremultiplied,
      color: [channel(16), channel(8), channel(0), channel(24)],
      blend: BLENDS[command.blendMode],
    });
  }
}
