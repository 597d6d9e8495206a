import { animate } from '@diorama/engine/scripting/stdlib/animation';
import { atlasIn, type Frame, findClip, noSuchClip, shapeOf } from '../../assets/atlas/atlas';
import { plainSizeIn, sideOf } from '../../assets/atlas/geometry';
import { frameOfSprite } from '../../assets/atlas/shown';
import { constantFunctions, dataFileProperty, materialProperty } from '../../assets/material/properties';
import { resourcesIn } from '../../assets/resource/state';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { resourcePath } from '../../compat/defold/path-endings';
import {
  type CallContext,
  type ComponentTarget,
  lasting,
  type Progress,
  type Property,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument, readOptions } from '../../scripting/api/arguments';
import { fieldProperty } from '../../scripting/api/properties';
import { runtimeOf } from '../../scripting/api/runtime';
import { callerOf, urlOf } from '../../scripting/api/urls';
import { type Callback, hash, type ScriptValue, textOf, vector3, vector4 } from '../../scripting/api/values';
import { pictureSizeIn } from '../../world/manifest';
import { clipOfSprite, type Flipbook, frameField, type Sprite, startFlipbook } from './flipbook';

const PLAY_OPTIONS = { offset: 'number?', playback_rate: 'number?' } as const;
const FLASH_OPTIONS = { color: 'vector4?', seconds: 'number?' } as const;

const contextOf = ({ world }: ComponentTarget): CallContext => ({ game: world.game, world });

const flipper = (name: string, doc: string): ScriptFunction =>
  scriptFunction(doc, { url: 'component:sprite', flip: 'boolean' }, [], (context, { url, flip }) =>
    fieldProperty(context, url, name).set(flip),
  );

/** The picture that it shows, and its frame of that if it has an atlas. */
function shownBy({ world, component }: ComponentTarget): { path: string; frame: Frame | undefined } {
  const { bundle } = world.game;
  const sprite = component as Sprite;
  const clip = clipOfSprite(bundle, sprite);
  const frame = clip && atlasIn(bundle, sprite.data.atlas)?.frames[frameOfSprite(sprite, clip)];
  return { path: frame?.image ?? sprite.data.image, frame };
}

/** The size of the picture or frame that it shows, in pixels. */
function naturalSize(target: ComponentTarget): Vec2 {
  const { world } = target;
  const { bundle } = world.game;
  const { path, frame } = shownBy(target);
  const made = resourcesIn(world.game)?.textures.get(path);
  const plain = plainSizeIn(bundle.settings);
  const size: Vec2 = made ? [made.width, made.height] : (pictureSizeIn(bundle, path) ?? [plain, plain]);
  return frame ? shapeOf(frame, size).size : size;
}

/** Plays from the start, or from `offset`, even if it is playing the same already. */
function play({ world, component }: ComponentTarget, name: string, offset = 0): Flipbook {
  const { game } = world;
  const sprite = component as Sprite;
  const atlas = atlasIn(game.bundle, sprite.data.atlas);
  if (!atlas)
    throw new Error(`${world.idOf(sprite.entity)}#${sprite.id} has no atlas to play "${name}" from. Give it one.`);
  if (!findClip(atlas, name)) throw new Error(noSuchClip(sprite.data.atlas, atlas, name));
  runtimeOf(game).release(sprite.state?.callback);
  sprite.data.animation = name;
  sprite.state = startFlipbook(game.bundle, sprite, clamp(offset, 0, 1));
  world.components.touch(sprite);
  return sprite.state as Flipbook;
}

function playFor(
  context: CallContext,
  target: ComponentTarget,
  name: string,
  options: object,
  callback?: Callback,
): Progress {
  const { offset, playback_rate: rate = 1 } = readOptions(context, PLAY_OPTIONS, options);
  const flipbook = play(target, name, offset);
  fieldProperty(context, target, 'playbackRate').set(rate);
  flipbook.callback = callback;
  flipbook.listener = callerOf(context) ?? { world: target.world.id, entity: target.entity };
  const sprite = target.component as Sprite;
  return () => {
    if (flipbook.isDone) return 'finished';
    if (sprite.removed || sprite.state !== flipbook) return 'stopped';
    return clipOfSprite(context.game.bundle, sprite)?.mode === 'still' ? 'finished' : 'running';
  };
}

function spriteProperty(target: ComponentTarget, name: string): Property | undefined {
  const { world } = target;
  const sprite = target.component as Sprite;
  const context = contextOf(target);
  const clip = (): ReturnType<typeof clipOfSprite> => clipOfSprite(world.game.bundle, sprite);
  switch (name) {
    case 'atlas':
      return dataFileProperty(target, name);
    // Defold's sprites have their atlas under this name.
    case 'image':
      return {
        get: () => (sprite.data.atlas === '' ? sprite.data.image : hash(sprite.data.atlas)),
        set(value) {
          const path = resourcePath(textOf(value) ?? '');
          const atlas = path.endsWith('.json') ? atlasIn(world.game.bundle, path) : undefined;
          if (atlas && !findClip(atlas, sprite.data.animation)) sprite.data.animation = '';
          if (path.endsWith('.json')) dataFileProperty(target, 'atlas').set(path);
          else fieldProperty(context, target, name).set(path || value);
        },
      };
    case 'slice':
      return fieldProperty(context, target, 'slice9');
    case 'texture0':
      return {
        get: () => hash(shownBy(target).path),
        set() {
          throw new Error('The texture0 of a sprite is read-only. Set its image.');
        },
      };
    // Reading gives the size that is drawn, where the field has 0 for "as the picture".
    case 'size':
      return {
        ...fieldProperty(context, target, name),
        get: () => vector3(([0, 1] as const).map((axis) => sideOf(sprite.data.size, ...naturalSize(target), axis))),
      };
    case 'animation':
      return {
        get: () => hash(clip()?.name ?? ''),
        set(value) {
          const wanted = readArgument(context, name, 'hash', value) as string;
          if (wanted !== clip()?.name) play(target, wanted);
        },
      };
    case 'cursor':
      return {
        get: () => (sprite.state?.seconds ?? 0) / (clip()?.duration ?? 1),
        set(value) {
          const cursor = clamp(readArgument(context, name, 'number', value) as number, 0, 1);
          if (!sprite.state) throw new Error('A sprite with no atlas has no cursor to move.');
          sprite.state.seconds = cursor * (clip()?.duration ?? 0);
          world.components.redraw(sprite);
        },
      };
    case 'frame':
      return {
        get: () => frameField(world, sprite).get() as number,
        set(value) {
          if (!sprite.state) throw new Error('A sprite with no atlas has no frame to set.');
          frameField(world, sprite).set(
            Math.max(1, Math.round(readArgument(context, name, 'number', value) as number)),
          );
        },
      };
    case 'frame_count':
    case 'frameCount':
      return {
        get: (): ScriptValue => clip()?.frameCount ?? 1,
        set() {
          throw new Error('The frame count of a sprite is read-only.');
        },
      };
    default:
      return materialProperty(target, name);
  }
}

export const scriptApi: ScriptApi = {
  feature: 'sprite',
  modules: [
    {
      name: 'sprite',
      doc: 'Pictures and flipbooks. Their other fields are properties, as in go.set("#sprite", "tint", color).',
      functions: {
        play_flipbook: lasting(
          scriptFunction(
            'Plays an animation of the atlas, or shows a frame. One that plays once ends by calling complete(self, message_id, message, sender), or else by posting animation_done. The options are offset and playback_rate.',
            { url: 'component:sprite', id: 'hash', complete: 'callback?', options: 'table?' },
            [],
            (context, { url, id, complete, options = {} }) => playFor(context, url, id, options, complete),
          ),
        ),
        flash: scriptFunction(
          'Covers a sprite with a colour that fades away. The options are color (white) and seconds (0.15).',
          { url: 'component:sprite', options: 'table?' },
          [],
          (context, { url, options = {} }) => {
            const { color = vector4([1, 1, 1, 1]), seconds = 0.15 } = readOptions(context, FLASH_OPTIONS, options);
            const curve = { playback: 1, easing: 0, to: { ...color, w: 0 }, duration: seconds };
            fieldProperty(context, url, 'flash').set(color);
            animate(context, { ...curve, url: urlOf(url.world, url.entity, url.component.id), property: 'flash' });
          },
        ),
        set_hflip: flipper('flipX', 'Mirrors a sprite from left to right, or stops doing so.'),
        set_vflip: flipper('flipY', 'Mirrors a sprite from top to bottom, or stops doing so.'),
        ...constantFunctions('sprite'),
      },
    },
  ],
  messages: {
    play_animation: {
      doc: 'Posted to a sprite, it does what sprite.play_flipbook does.',
      act: (context, url, { id, ...options }) =>
        playFor(context, url, readArgument(context, 'id', 'hash', id) as string, options),
      actsOn: 'sprite',
    },
    animation_done: {
      doc: 'An animation that plays once has ended. It goes to the script that started it.',
      fields: { id: 'hash', current_tile: 'number' },
    },
  },
  properties: { sprite: spriteProperty },
};
