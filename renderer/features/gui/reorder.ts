import type { Command } from '@diorama/engine/document/commands/command';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { shownNode } from '@diorama/engine/features/gui/drawing/preview';
import { itemType, layoutType } from '@diorama/engine/features/gui-layout/schema';
import { listType, pageType } from '@diorama/engine/features/widgets/types';
import { isInsidePrefab } from '../../core/selection';
import type { Stage } from '../../viewport/stage';
import type { Movable } from '../../viewport/tools/movables';
import { hasType } from './add-widget';

const isIgnored = ({ components }: ResolvedObject): boolean =>
  components.some(({ type, values }) => type?.name === itemType.name && values.ignored === true);

/** The commands for a node having been dragged so far, in the space of its position. */
function reordering(stage: Stage, object: ResolvedObject, parent: ResolvedObject): (moved: number[]) => Command[] {
  const { scene } = stage.preview;
  // Where they are as the drag begins. Going by where they have moved to since would make them flicker.
  const slots = scene.childrenOf(parent.address).flatMap((address) => {
    const [sibling, shown] = [scene.get(address), shownNode(stage.drawContext, stage.preview.entityAt(address))];
    return sibling && shown && !isIgnored(sibling) ? [{ id: sibling.id, at: shown.position }] : [];
  });
  const own = slots.findIndex(({ id }) => id === object.id);
  return ([dx, dy]) => {
    if (own < 0 || isInsidePrefab(object)) return [];
    const distances = slots.map(({ at }) => Math.hypot(at[0] - slots[own].at[0] - dx, at[1] - slots[own].at[1] - dy));
    const nearest = distances.indexOf(Math.min(...distances));
    if (distances[nearest] === distances[own]) return [];
    return [{ op: 'reparent', object: object.id, parent: parent.id, before: slots.toSpliced(own, 1)[nearest]?.id }];
  };
}

/** A node that its parent places has no position of its own to change. In a layout, dragging it changes the order. */
export function arrangedMovable(movable: Movable, stage: Stage): Movable {
  const { object } = movable.item;
  const parent = stage.preview.scene.parentOf(object);
  const isInLayout = parent !== undefined && hasType(parent, layoutType) && !isIgnored(object);
  if (!isInLayout && !hasType(object, pageType) && !hasType(parent, listType)) return movable;
  const reorder = isInLayout ? reordering(stage, object, parent) : undefined;
  return {
    ...movable,
    change: ({ position, ...others }) =>
      position && Object.keys(others).length === 0
        ? (reorder?.(position.map((part, axis) => part - movable.position[axis])) ?? [])
        : movable.change(others),
  };
}
