import { atlasFields } from '../../assets/atlas/format';
import { baseNameOf } from '../../assets/atlas/names';
import type { JsonObject } from '../../base/json';
import { freeName } from '../../document/model/ids';
import type { Message } from './text-format';
import type { Unit } from './unit';
import { lean } from './values';

const PLAYBACKS = {
  NONE: 'none',
  ONCE_FORWARD: 'onceForward',
  ONCE_BACKWARD: 'onceBackward',
  ONCE_PINGPONG: 'oncePingpong',
  LOOP_FORWARD: 'loopForward',
  LOOP_BACKWARD: 'loopBackward',
  LOOP_PINGPONG: 'loopPingpong',
};

/** Of an atlas or a tile source. */
export function animationOf(animation: Message, frames: string[]): JsonObject {
  const fps = animation.number('fps', 30);
  return {
    name: animation.text('id'),
    playback: fps > 0 ? animation.choice('playback', 'PLAYBACK_', PLAYBACKS, 'ONCE_FORWARD') : 'none',
    fps: fps > 0 ? Math.min(fps, 1000) : 30,
    ...(animation.flag('flip_horizontal') && { flipX: true }),
    ...(animation.flag('flip_vertical') && { flipY: true }),
    frames,
  };
}

/** The animations of an atlas or a tile source. Of two with one id, Defold plays the later. */
export function animationsIn(unit: Unit, file: Message): Message[] {
  const all = file.blocks('animations');
  const byId = new Map(all.map((animation) => [animation.text('id'), animation]));
  for (const animation of all)
    if (byId.get(animation.text('id')) !== animation)
      unit.warn(`A later animation is also named "${animation.text('id')}", so this one was left out.`, animation);
  return [...byId.values()];
}

/** What the atlas calls a picture, after its rename patterns, which are like `_normal=,hat=cat`. */
export function frameNameOf(atlas: Message, path: string): string {
  const patterns = atlas
    .text('rename_patterns')
    .split(',')
    .slice(0, 16)
    .map((pattern) => pattern.trim().split('='));
  return patterns.reduce(
    (name, [from, to = '']) => (from ? name.split(from).join(to).slice(0, 1000) : name),
    baseNameOf(path),
  );
}

export async function convertAtlas(unit: Unit, out: string): Promise<void> {
  const atlas = await unit.project.message(unit.path);
  const [images, regions]: [string[], JsonObject[]] = [[], []];
  const names = new Map<string, string>();
  const taken = new Set<string>();
  const frameOf = (entry: Message): string[] => {
    const image = unit.need(entry.text('image'), entry);
    if (image === '') return [];
    const pivot = [entry.number('pivot_x', 0.5), 1 - entry.number('pivot_y', 0.5)];
    const known = names.get(`${pivot} ${image}`);
    if (known !== undefined) return [known];
    // The frames of different animations may be files of one name in different folders.
    const name = freeName(frameNameOf(atlas, entry.text('image')), (each) => taken.has(each));
    const isCentred = pivot.every((part) => part === 0.5);
    if (isCentred && name === baseNameOf(image)) images.push(image);
    else regions.push({ name, image, ...(!isCentred && { pivot }) });
    names.set(`${pivot} ${image}`, name);
    taken.add(name);
    return [name];
  };
  for (const entry of atlas.blocks('images')) frameOf(entry);
  const animations = animationsIn(unit, atlas).flatMap((animation): JsonObject[] => {
    const frames = animation.blocks('images').flatMap(frameOf);
    return frames.length > 0 ? [animationOf(animation, frames)] : [];
  });
  unit.document(out, lean(atlasFields, { images, regions, animations }));
}
