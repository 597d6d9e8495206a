import { atlasIn, findClip, shapeOf } from '../../assets/atlas/atlas';
import { advanceClip, type Clip, stepAt } from '../../assets/atlas/clip';
import { takeFrameEvents } from '../../assets/atlas/frame-events';
import { scriptsOf } from '../../scripting/api/service';
import { hash } from '../../scripting/api/values';
import type { Bundle } from '../../world/bundle';
import { pictureSizeIn } from '../../world/manifest';
import type { World } from '../../world/world';
import type { Gui, GuiNode, GuiState } from './nodes';

export function clipOfNode(bundle: Bundle, { atlas: path, animation }: GuiNode): Clip | undefined {
  const atlas = atlasIn(bundle, path);
  return atlas && findClip(atlas, animation);
}

/** Gives a node whose size is automatic that of the picture or frame that it shows now. */
export function fitToPicture(bundle: Bundle, { textures }: GuiState, node: GuiNode): void {
  if (node.sizeMode !== 'auto') return;
  const made = textures.get(node.madeTexture ?? '');
  const clip = clipOfNode(bundle, node);
  const frame = clip && atlasIn(bundle, node.atlas)?.frames[stepAt(clip, node.flipbook.seconds).frame];
  const size = pictureSizeIn(bundle, frame?.image ?? node.image);
  if (made) node.size = [made.width, made.height];
  else if (size) node.size = frame ? shapeOf(frame, size).size : size;
}

/** Back to the start of its animation, with nobody listening. */
export function rewindFlipbook(world: World, { state }: Gui, node: GuiNode): void {
  scriptsOf(world)?.release(node.flipbook.callback);
  node.flipbook = { seconds: 0, rate: 1, isDone: false };
  fitToPicture(world.game.bundle, state, node);
}

export function stepFlipbook(world: World, gui: Gui, node: GuiNode, dt: number): void {
  const { flipbook } = node;
  const clip = clipOfNode(world.game.bundle, node);
  if (clip?.events) {
    const to = { world: world.id, entity: gui.entity, component: gui.id };
    for (const data of takeFrameEvents(clip, flipbook, dt * flipbook.rate))
      world.post({ to, name: 'animation_event', data: { ...data, node: hash(node.id) }, sender: to });
  }
  if (!clip || clip.mode === 'still') return;
  const before = stepAt(clip, flipbook.seconds);
  flipbook.isDone = advanceClip(clip, flipbook, dt * flipbook.rate);
  if (stepAt(clip, flipbook.seconds) !== before) {
    fitToPicture(world.game.bundle, gui.state, node);
    world.components.redraw(gui);
  }
  if (!flipbook.isDone) return;
  const { callback } = flipbook;
  flipbook.callback = undefined;
  scriptsOf(world)?.finish(callback, node.handle);
}
