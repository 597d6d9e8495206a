import type { JsonObject } from '../../base/json';
import { stemOf } from '../../base/paths';
import type { Entry } from '../entry';
import { Names } from '../scene-builder';
import type { SheetFrame } from './frames';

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
export function tagAnimations(meta: Entry, all: SheetFrame[]): JsonObject[] {
  const tags = meta.entries('frameTags');
  if (tags.length === 0) return all.length > 1 ? [animationOf(stemOf(meta.file), all, 'loopForward')] : [];
  const names = new Names();
  return tags.flatMap((tag): JsonObject[] => {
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
        `The tag "${name}": its frames ${from} to ${to} are not all in this sheet, or it repeats too often.`,
      );
      return [];
    }
    const frames = direction.endsWith('reverse') ? all.slice(from, to + 1).reverse() : all.slice(from, to + 1);
    const isPingPong = direction.startsWith('pingpong');
    const unique = names.take(name);
    return [
      count > 0
        ? animationOf(unique, repeated(frames, count, isPingPong), 'onceForward')
        : animationOf(unique, frames, isPingPong ? 'loopPingpong' : 'loopForward'),
    ];
  });
}

/** Each key of a slice becomes a frame, with the slice's pivot. */
export function sliceRegions(meta: Entry, frames: SheetFrame[], names: Names): JsonObject[] {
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
      if (key.has('center')) key.unsupported(`The nine-slice centre of "${name}". Set its borders on the sprite.`);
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
        pivot: [pivot.number('x', width / 2) / width, 1 - pivot.number('y', height / 2) / height],
      };
    }),
  );
}
