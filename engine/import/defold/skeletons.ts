// The components of Defold's Spine and Rive extensions.
import { imageSize } from '../../base/image-size';
import { fileNameOf } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { SPINE_NOTICE } from '../../features/spine/schema';
import { frameNameOf } from './atlases';
import type { Values } from './components';
import { PROJECT_FILE } from './project-file';
import type { Message } from './text-format';
import { keptPath, type Unit } from './unit';

/** Spine's own runtime reads only its own form of atlas. Each picture becomes a page, in a copy beside `out`. */
export async function convertSpineAtlas(unit: Unit, out: string): Promise<void> {
  const atlas = await unit.project.message(unit.path);
  const regions = new Map<string, Message>();
  const animations = atlas.blocks('animations');
  for (const entry of [atlas, ...animations].flatMap((each) => each.blocks('images')))
    regions.set(frameNameOf(atlas, entry.text('image')), entry);
  // A name with a slash, as the attachments of skins have, is given to a picture through an animation.
  for (const animation of animations)
    for (const entry of animation.blocks('images').slice(0, 1)) regions.set(animation.text('id'), entry);
  const pages = new Map<string, { size: string; text: string }>();
  for (const [name, entry] of regions) {
    const path = unit.find(entry.text('image'), entry);
    if (path === undefined) continue;
    let page = pages.get(path);
    if (!page) {
      const bytes = await unit.project.bytes(path);
      const size = imageSize(bytes)?.join(',');
      if (!size) throw new ProblemError(path, 'It is damaged, or not a PNG or JPEG picture. Export it again as one.');
      const copy = `${pages.size + 1}-${fileNameOf(keptPath(path))}`;
      unit.writes.set(
        out.replace(/[^/]*$/, () => copy),
        bytes,
      );
      unit.merged.push(path);
      page = { size, text: `${copy}\nsize:${size}\n` };
      pages.set(path, page);
    }
    page.text += `${name.replace(/[\r\n]/g, ' ')}\nbounds:0,0,${page.size}\n`;
  }
  unit.writes.set(out, Array.from(pages.values(), ({ text }) => text).join('\n'));
}

export async function spineModelOf(unit: Unit, data: Message): Promise<Values[]> {
  const scene = await unit.open(data.text('spine_scene'), data);
  if (!scene) return [];
  const runtime = [...unit.project.paths].find((path) => /\/spine-core(\.min)?\.js$/.test(path));
  if (runtime) unit.settings.spineRuntime = unit.need(runtime, data, 'raw');
  else
    unit.unsupported(
      `The Spine models are here, and the game cannot be played yet. ${SPINE_NOTICE}, and choose it as spineRuntime in the project settings.`,
      {
        file: PROJECT_FILE,
      },
    );
  if (!['', 'BLEND_MODE_ALPHA', 'BLEND_MODE_INHERIT'].includes(data.text('blend_mode')))
    unit.warn("A Spine model's slots keep their own blend modes here.", data);
  return [
    {
      type: 'spine',
      skeleton: unit.need(scene.text('spine_json'), scene, 'raw'),
      atlas: unit.need(scene.text('atlas'), scene, 'spineAtlas'),
      skin: data.text('skin').replace(/^default$/, ''),
      animation: data.text('default_animation'),
      playbackRate: Math.max(0, data.number('playback_rate', 1)),
    },
  ];
}

export async function riveModelOf(unit: Unit, data: Message): Promise<Values[]> {
  const scene = await unit.open(data.text('scene'), data);
  if (!scene) return [];
  unit.settings.rive = true;
  if (!['', 'COORDINATE_SYSTEM_GAME'].includes(data.text('coordinate_system')))
    unit.warn("A Rive model is drawn at its artboard's size here, and is not fitted to the window.", data);
  return [
    {
      type: 'rive',
      scene: unit.need(scene.text('scene'), scene, 'raw'),
      artboard: data.text('artboard'),
      stateMachine: data.text('default_state_machine'),
      animation: data.text('default_animation'),
    },
  ];
}
