import { advanceClip, type Clip, stepAt } from '../../assets/atlas/clip';
import { takeFrameEvents } from '../../assets/atlas/frame-events';
import { liveFieldsOf } from '../../replay/script-properties';
import { scriptsOf } from '../../scripting/api/service';
import { urlOf } from '../../scripting/api/urls';
import { hash, type ScriptTable } from '../../scripting/api/values';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { clipOfSprite, type Flipbook, type Sprite, spriteLiveField, startFlipbook } from './flipbook';
import { type SpriteData, spriteType } from './schema';

function finish(world: World, { entity, id }: Sprite, flipbook: Flipbook, clip: Clip): void {
  const { callback, listener } = flipbook;
  flipbook.isDone = true;
  flipbook.callback = undefined;
  flipbook.listener = undefined;
  const data = { id: hash(clip.name), current_tile: stepAt(clip, clip.duration).tile + 1 };
  if (callback) scriptsOf(world)?.finish(callback, hash('animation_done'), data, urlOf(world, entity, id));
  else if (listener)
    world.post({ to: listener, name: 'animation_done', data, sender: { world: world.id, entity, component: id } });
}

function postEvents(world: World, { entity, id }: Sprite, events: readonly ScriptTable[]): void {
  const to = { world: world.id, entity };
  for (const data of events) world.post({ to, name: 'animation_event', data, sender: { ...to, component: id } });
}

function advance(world: World, sprite: Sprite, flipbook: Flipbook): void {
  const clip = clipOfSprite(world.game.bundle, sprite);
  if (!clip || (clip.mode === 'still' && !clip.events)) return;
  world.components.noteWrite(sprite);
  const dt = flipbook.isHeld ? 0 : world.dtOf(sprite.entity) * sprite.data.playbackRate;
  if (flipbook.isHeld) flipbook.isHeld = undefined;
  if (clip.events) postEvents(world, sprite, takeFrameEvents(clip, flipbook, dt));
  if (clip.mode === 'still') return;
  const before = stepAt(clip, flipbook.seconds);
  const isDone = advanceClip(clip, flipbook, dt);
  if (stepAt(clip, flipbook.seconds) !== before) world.components.redraw(sprite);
  if (isDone) finish(world, sprite, flipbook, clip);
}

/** The sprites that have an atlas, in the order that they were added, so that a crowd of plain ones costs a step nothing. */
class AnimatedSprites {
  private readonly world: World;
  private sprites = new Set<Sprite>();
  private lastSerial = 0;
  /** The `upheaval` of the world's revisions that the set holds for, or -1 if it must be made again. */
  private upheaval = -1;

  constructor(world: World) {
    this.world = world;
  }

  /** One that gets an atlas later in its life is found in the next step, as it would be after a restore. */
  add(sprite: Sprite, isNew: boolean): void {
    if (this.sprites.has(sprite)) return;
    if (isNew && sprite.serial > this.lastSerial) {
      this.sprites.add(sprite);
      this.lastSerial = sprite.serial;
    } else this.upheaval = -1;
  }

  remove(sprite: Sprite): void {
    this.sprites.delete(sprite);
  }

  current(): ReadonlySet<Sprite> {
    const { revisions, components, state } = this.world;
    if (this.upheaval !== revisions.upheaval) {
      const all = components.all<SpriteData, Sprite['state']>(spriteType);
      this.sprites = new Set(all.filter((sprite) => sprite.state || sprite.data.atlas !== ''));
      [this.upheaval, this.lastSerial] = [revisions.upheaval, state.lastSerial];
    }
    return this.sprites;
  }
}

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(liveFieldsOf(spriteType.name), spriteLiveField),

  installWorld(world) {
    const animated = new AnimatedSprites(world);
    const follow = (sprite: Sprite, isNew = false): void => {
      const { state, data } = sprite;
      if (state ? state.atlas === data.atlas && state.animation === data.animation : data.atlas === '') return;
      animated.add(sprite, isNew);
      scriptsOf(world)?.release(state?.callback);
      sprite.state = startFlipbook(world.game.bundle, sprite, state ? 0 : data.offset);
    };
    world.components.observe<SpriteData, Sprite['state']>(spriteType, {
      added: (sprite) => follow(sprite, true),
      changed: (sprite) => follow(sprite),
      removed(sprite) {
        animated.remove(sprite);
        scriptsOf(world)?.release(sprite.state?.callback);
      },
    });
    world.addSystem('animate', {
      name: 'Flipbooks',
      run() {
        const { lastSerial } = world.state;
        for (const sprite of animated.current()) {
          // What a callback spawns waits for the next step.
          if (sprite.serial > lastSerial) break;
          if (sprite.state && !sprite.state.isDone && sprite.enabled) advance(world, sprite, sprite.state);
        }
      },
    });
  },
};
