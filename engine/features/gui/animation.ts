import { followsDefold } from '../../compat/defold/rules';
import type { Progress } from '../../scripting/api/api';
import { scriptsOf } from '../../scripting/api/service';
import { hasTag } from '../../scripting/api/values';
import {
  blend,
  checkCurve,
  ease,
  overlap,
  progressAt,
  progressOf,
  releasePart,
  setOwnParts,
  withoutNegativeTimes,
} from '../../scripting/stdlib/curves';
import type { World } from '../../world/world';
import { dropAnimations, type Gui, isActive, type NodeAnimation, nodeAt } from './nodes';
import { nodeProperty } from './properties';

const goesByParts = ({ game }: World): boolean => followsDefold(game, 'animationsGoByParts');

export function cancelAnimations(world: World, { state }: Gui, node: number, property: string | undefined): void {
  const asEuler = (name: string): string => name.replace(/^rotation/, 'euler');
  const isStopped = (each: NodeAnimation): boolean =>
    property === undefined ||
    (overlap(asEuler(each.property), asEuler(property)) &&
      !(goesByParts(world) && releasePart(each, asEuler(property))));
  dropAnimations(world, state, (each) => each.node === node && isStopped(each));
}

/** It takes over from those that were moving the same property. Those still waiting for their delay stay. */
function begin(world: World, { state }: Gui, animation: NodeAnimation): void {
  const { node, property } = animation;
  if (!goesByParts(world))
    dropAnimations(
      world,
      state,
      (other) => other.from !== undefined && other.node === node && overlap(other.property, property),
    );
  animation.from = nodeProperty(world.game.bundle, state, nodeAt(state, node), property).get();
}

export function startAnimation(world: World, gui: Gui, given: Omit<NodeAnimation, 'elapsed'>): Progress {
  const request = goesByParts(world) ? withoutNegativeTimes(given) : given;
  const { state } = gui;
  const property =
    request.property === 'rotation' && !hasTag(request.to, 'quat')
      ? 'euler'
      : request.property.replace('rotation.', 'euler.');
  const animation = { ...request, property, elapsed: 0 };
  checkCurve(
    'gui',
    `"${property}"`,
    nodeProperty(world.game.bundle, state, nodeAt(state, request.node), property).get(),
    request,
  );
  if (request.playback === 0) {
    cancelAnimations(world, gui, request.node, property);
    scriptsOf(world)?.release(request.callback);
    return () => 'stopped';
  }
  // In Defold a node's animation takes over as it is asked for, even with a delay.
  if (goesByParts(world)) cancelAnimations(world, gui, request.node, property);
  state.animations.push(animation);
  if (request.delay === 0 && !goesByParts(world)) begin(world, gui, animation);
  return progressOf(animation, () => !gui.removed && state.animations.includes(animation));
}

/** The animations of a disabled node wait. */
export function stepAnimations(world: World, gui: Gui, dt: number): void {
  const { state } = gui;
  const finished: NodeAnimation[] = [];
  const all = state.animations;
  for (const animation of all) {
    const node = nodeAt(state, animation.node);
    if (!isActive(state, node) || (state.animations !== all && !state.animations.includes(animation))) continue;
    animation.elapsed += dt;
    const progress = progressAt(animation, animation.elapsed);
    if (!progress) continue;
    if (animation.from === undefined) begin(world, gui, animation);
    setOwnParts(
      animation,
      nodeProperty(world.game.bundle, state, node, animation.property),
      blend(animation.from, animation.to, ease(animation.easing, progress.t)),
    );
    world.components.redraw(gui);
    if (progress.isDone) finished.push(animation);
  }
  if (finished.length === 0) return;
  state.animations = state.animations.filter((animation) => !finished.includes(animation));
  for (const { callback, node } of finished) {
    // An earlier callback may have deleted the node.
    if (state.nodes.has(node)) scriptsOf(world)?.finish(callback, node);
    else scriptsOf(world)?.release(callback);
  }
}
