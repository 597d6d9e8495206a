import { advanceClip, type Clip, stepAt } from '../../assets/atlas/clip';
import { scriptsOf } from '../../scripting/api/service';
import { urlOf } from '../../scripting/api/urls';
import { hash } from '../../scripting/api/values';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { clipOfSprite, type Flipbook, type Sprite, startFlipbook } from './flipbook';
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

function advance(world: World, sprite: Sprite, flipbook: Flipbook, dt: number): void {
  const clip = clipOfSprite(world.game.bundle, sprite);
  if (!clip || clip.mode === 'still') return;
  world.components.noteWrite(sprite);
  const before = stepAt(clip, flipbook.seconds);
  const isDone = advanceClip(clip, flipbook, dt * sprite.data.playbackRate);
  if (stepAt(clip, flipbook.seconds) !== before) world.components.redraw(sprite);
  if (isDone) finish(world, sprite, flipbook, clip);
}

export const simulation: Simulation = {
  installWorld(world) {
    /** The sprites that have an atlas, so that a crowd of plain ones costs a step nothing. */
    let known: { structure: number; sprites: Sprite[] } | undefined;
    const follow = (sprite: Sprite): void => {
      const { state, data } = sprite;
      if (state ? state.atlas === data.atlas && state.animation === data.animation : data.atlas === '') return;
      known = undefined;
      scriptsOf(world)?.release(state?.callback);
      sprite.state = startFlipbook(world.game.bundle, sprite, state ? 0 : data.offset);
    };
    world.components.observe<SpriteData, Sprite['state']>(spriteType, {
      added: follow,
      changed: follow,
      removed: ({ state }) => scriptsOf(world)?.release(state?.callback),
    });
    world.addSystem('animate', {
      name: 'Flipbooks',
      run(dt) {
        const { structure } = world.revisions;
        if (known?.structure !== structure) {
          const all = world.components.all<SpriteData, Sprite['state']>(spriteType);
          known = { structure, sprites: all.filter(({ data, state }) => state || data.atlas !== '') };
        }
        // What a callback spawns waits for the next step.
        for (const sprite of known.sprites)
          if (sprite.state && !sprite.state.isDone && sprite.enabled) advance(world, sprite, sprite.state, dt);
      },
    });
  },
};
