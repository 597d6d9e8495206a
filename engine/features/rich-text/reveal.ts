// Types out the texts that have a `revealSpeed`.

import { characterCount, shownLayout } from '../../assets/text/shown-text';
import type { TextData } from '../../assets/text/style';
import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { guisIn, isActive } from '../gui/api';

type Text = TextData & { size: Vec2 };

/** What each text said when it last started: labels by their serial, and nodes by their handle, negated. */
const STARTED: ResourceType<{ sources: Map<number, string> }> = {
  name: 'revealedTexts',
  create: () => ({ sources: new Map() }),
};

/** Visits the texts that have a speed and are enabled. `visit` says whether it has changed one. */
function eachRevealing(world: World, visit: (text: Text, key: number, owner: Component) => boolean): void {
  const { components } = world;
  for (const label of components.all<Text>({ name: 'label' }))
    if (label.data.revealSpeed > 0 && label.enabled && visit(label.data, label.serial, label)) components.touch(label);
  for (const gui of guisIn(world)) {
    for (const node of gui.enabled ? gui.state.nodes.values() : [])
      if (node.revealSpeed > 0 && isActive(gui.state, node) && visit(node, -node.handle, gui)) components.redraw(gui);
  }
}

export function advanceReveals(world: World): void {
  eachRevealing(world, (text, _, { entity }) => {
    const { visibleCharacters: shown, revealSpeed } = text;
    const total = characterCount(world.game, text, text.size[0]);
    if (shown <= -1 || shown >= total) return false;
    text.visibleCharacters = Math.min(total, shown + revealSpeed * world.dtOf(entity));
    return true;
  });
}

/** Hides a text that is new, has changed or has been enabled again. It runs after scripts, so none is seen whole first. */
export function restartReveals(world: World): void {
  const started = world.resource(STARTED);
  const sources = new Map<number, string>();
  eachRevealing(world, (text, key) => {
    const { source } = shownLayout(world.game, text, text.size[0]);
    sources.set(key, source);
    if (started.sources.get(key) === source) return false;
    text.visibleCharacters = 0;
    return true;
  });
  started.sources = sources;
}
