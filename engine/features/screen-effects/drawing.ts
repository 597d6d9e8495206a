import type { Vec2 } from '../../base/math/quaternion';
import { type RenderCommand, SCREEN_TAG } from '../../render/commands';
import type { CommandFrame, Drawing } from '../../render/drawing';
import type { Component } from '../../world/component';
import { type Entity, indexOf, NO_ENTITY } from '../../world/entity';
import type { Game } from '../../world/game';
import type { ScreenRect } from '../../world/view';
import type { World } from '../../world/world';
import { cameraType, mainCamera } from '../camera/api';
import { Chain, type Picture } from './drawing/chain';
import { bloomType, colorGradeType, schema } from './schema';

const TYPES = new Set(schema.components.map(({ name }) => name));
/** The others go by the edges of the game's screen, which an editor's view of a scene does not have. */
const SHOWN_IN_SCENES = [bloomType.name, colorGradeType.name];

interface Stack {
  effects: Component[];
  /** Absent for the whole screen. */
  viewport?: ScreenRect;
}

const componentsOf = ({ state: { objects } }: World, entity: Entity): readonly Component[] =>
  objects.isAlive(entity) ? objects.components[indexOf(entity)] : [];

const effectsOn = (world: World, entity: Entity): Component[] =>
  componentsOf(world, entity).filter(({ type, enabled }) => enabled && TYPES.has(type));

/** Those of each camera that is drawn, and then those of the objects that have no camera. */
function stacksOf(game: Game, { views, purpose }: CommandFrame): Stack[] {
  const ofCameras = views.map(({ camera, viewport }): Stack => {
    const world = game.world(camera?.world ?? 0) ?? game.mainWorld;
    const entity = camera?.entity ?? (purpose === 'scene' ? mainCamera(world, NO_ENTITY)?.entity : undefined);
    const isWhole = viewport.w >= 1 && viewport.h >= 1;
    return { effects: effectsOn(world, entity ?? NO_ENTITY), viewport: isWhole ? undefined : viewport };
  });
  const loose = game.worlds.flatMap((world) => {
    const owners = new Set(schema.components.flatMap((type) => world.components.all(type).map(({ entity }) => entity)));
    return [...(world.state.enabled ? owners : [])]
      .filter((entity) => !componentsOf(world, entity).some(({ type }) => type === cameraType.name))
      .sort((a, b) => world.state.objects.hierarchy.compare(indexOf(a), indexOf(b)))
      .flatMap((entity) => effectsOn(world, entity));
  });
  return [...ofCameras, { effects: loose }].map(({ effects, viewport }) => ({
    effects: effects.filter(({ type }) => purpose !== 'scene' || SHOWN_IN_SCENES.includes(type)),
    viewport,
  }));
}

const includesGui = ({ data }: Component): boolean => (data as { includesGui: boolean }).includesGui;

const into = (picture: Picture | undefined, commands: RenderCommand[]): RenderCommand[] =>
  commands.map((command) => ({ ...command, target: command.target ?? picture }));

/** Takes one camera's part of the picture out, through its effects, and back. */
function applyWithin(chain: Chain, picture: Picture, viewport: ScreenRect, effects: Component[]): void {
  const size = [picture.size[0] * viewport.w, picture.size[1] * viewport.h].map((side) =>
    Math.max(1, Math.round(side)),
  );
  const partAt = (i: number): Picture => chain.picture(2 + (i % 2), size as Vec2);
  chain.copy(picture, partAt(0), viewport);
  for (const [i, effect] of effects.entries()) chain.apply(effect, partAt(i), partAt(i + 1));
  chain.copy(partAt(effects.length), picture, undefined, viewport);
}

export const drawing: Drawing = {
  revise(game, commands, frame) {
    if (game.worlds.length === 0) return commands;
    const stacks = stacksOf(game, frame).filter(({ effects }) => effects.length > 0);
    if (stacks.length === 0) return commands;
    const gui = commands.findIndex((each) => each.op === 'draw' && !each.target && each.tags.includes(SCREEN_TAG));
    const [ofWorld, ofGui] = gui < 0 ? [commands, []] : [commands.slice(0, gui), commands.slice(gui)];
    const early = stacks.flatMap(({ effects, viewport }) =>
      viewport ? [] : effects.filter((each) => !includesGui(each)),
    );
    const late = stacks.flatMap(({ effects }) => effects.filter(includesGui));

    const chain = new Chain(game.bundle, frame.textures);
    const count = early.length + late.length;
    /** What the nth effect of the whole screen reads. The last one draws to the screen itself. */
    const pictureAt = (i: number): Picture => chain.picture(i % 2, frame.screen);
    const outputOf = (i: number): Picture | undefined => (i + 1 < count ? pictureAt(i + 1) : undefined);
    chain.commands.push(...into(pictureAt(0), ofWorld));
    for (const { effects, viewport } of stacks) {
      const own = effects.filter((each) => !includesGui(each));
      if (viewport && own.length > 0) applyWithin(chain, pictureAt(0), viewport, own);
    }
    if (count === 0) chain.copy(pictureAt(0), undefined);
    for (const [i, effect] of early.entries()) chain.apply(effect, pictureAt(i), outputOf(i));
    chain.commands.push(...into(late.length > 0 ? pictureAt(early.length) : undefined, ofGui));
    for (const [i, effect] of late.entries())
      chain.apply(effect, pictureAt(early.length + i), outputOf(early.length + i));
    return chain.commands;
  },
};
