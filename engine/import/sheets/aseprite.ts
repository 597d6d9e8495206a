import type { JsonObject } from '../../base/json';
import { stemOf } from '../../base/paths';
import type { Entry } from '../entry';
import { Names } from '../scene-builder';
import { bordersAround, type SheetFrame } from './frames';
import type { Timeline } from './timelines';

const MAX_STEPS = 65_536;

/** Aseprite counts each way of a ping-pong as one repeat, and shows the frame at a turn only once. */
function repeated(frames: SheetFrame[], count: number, isPingPong: boolean): SheetFrame[] {
  return Array.from({ length: count }, (_, round) =>
    isPingPong && round > 0 ? (round % 2 ? frames.toReversed() : frames).slice(1) : frames,
  ).flat();
}

function animationOf(name: string, frames: SheetFrame[], playback: string): JsonObject {
  const durations = frames.map(({ entry }) => Math.max(1, entry.number('duration', 100)));
  return { name, playback, frames: frames.map(({ region }) => region.name), durations };
}

/** One for each tag, or one of all the frames if there are no tags. */
export function tagAnimations(meta: Entry, timelines: readonly Timeline[]): JsonObject[] {
  const tagged = timelines.flatMap((timeline) => timeline.tags.map((tag) => ({ ...timeline, tag })));
  const shown = timelines[0].frames.filter((frame) => frame !== undefined);
  if (tagged.length === 0) return shown.length > 1 ? [animationOf(stemOf(meta.file), shown, 'loopForward')] : [];
  const names = new Names();
  return tagged.flatMap(({ tag, frames: all, label }): JsonObject[] => {
    const [name, from, to, count] = [
      tag.text('name', '') || 'tag',
      tag.count('from'),
      tag.count('to'),
      tag.count('repeat', 0, MAX_STEPS),
    ];
    const direction = tag.text('direction', 'forward');
    if (!['forward', 'reverse', 'pingpong', 'pingpong_reverse'].includes(direction))
      tag.fail(`The tag "${name}" has the unknown direction "${direction}".`);
    if (from > to || to >= all.length || (to - from + 1) * count > MAX_STEPS) {
      tag.unsupported(
        `The tag "${name}": its frames ${from} to ${to} are not all in this sheet, or it repeats too often. With Ignore Empty, the frames' names need {frame}.`,
      );
      return [];
    }
    const frames = all.slice(from, to + 1).filter((frame) => frame !== undefined);
    // A layer may be empty all through a tag.
    if (frames.length === 0) return [];
    if (direction.endsWith('reverse')) frames.reverse();
    const isPingPong = direction.startsWith('pingpong');
    const unique = names.take(label(name));
    return [
      count > 0
        ? animationOf(unique, repeated(frames, count, isPingPong), 'onceForward')
        : animationOf(unique, frames, isPingPong ? 'loopPingpong' : 'loopForward'),
    ];
  });
}

/** Each key of a slice becomes a frame, with the slice's pivot and nine-slice borders. */
export function sliceRegions(meta: Entry, { frames }: Timeline, names: Names): JsonObject[] {
  return meta.entries('slices').flatMap((slice) =>
    slice.entries('keys').flatMap((key) => {
      const [name, frame, bounds] = [
        slice.text('name', '') || 'slice',
        frames.at(key.count('frame', 0)),
        key.entry('bounds'),
      ];
      const [x, y, width, height] = [
        bounds.number('x', 0, { integer: true }),
        bounds.number('y', 0, { integer: true }),
        bounds.count('w', 0, 8192),
        bounds.count('h', 0, 8192),
      ];
      // A slice is hidden from this frame on.
      if (width * height === 0) return [];
      if (slice.has('data')) slice.unsupported('The user data of slices.');
      const { rect = [0, 0, 0, 0], offset = [0, 0], image } = frame?.region ?? {};
      const [left, top] = [Math.max(x, offset[0]), Math.max(y, offset[1])];
      const [right, bottom] = [Math.min(x + width, offset[0] + rect[2]), Math.min(y + height, offset[1] + rect[3])];
      if (right <= left || bottom <= top) {
        key.unsupported(`The slice "${name}", which covers no pixels of the sheet.`);
        return [];
      }
      const pivot = key.entry('pivot');
      return {
        name: names.take(name),
        image,
        rect: [rect[0] + left - offset[0], rect[1] + top - offset[1], right - left, bottom - top],
        sourceSize: right - left === width && bottom - top === height ? undefined : [width, height],
        offset: [left - x, top - y],
        slice9: key.has('center') ? bordersAround(key.entry('center'), [width, height]) : undefined,
        pivot: [pivot.number('x', width / 2) / width, 1 - pivot.number('y', height / 2) / height],
      };
    }),
  );
}
