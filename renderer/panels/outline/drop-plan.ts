import { fileNameOf, hasSuffix, PREFAB_SUFFIX } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '@diorama/engine/document/model/expansion';
import { isBase } from '@diorama/engine/document/model/prefab-contents';
import { fittedToProject } from '../../core/editing/new-values';
import { addObjects, componentForFile, objectForFile } from '../../core/editing/scene-additions';
import { componentMoves } from '../../core/editing/scene-edits';
import type { Editor } from '../../core/editor';
import { atlasMadeFrom } from '../../core/import-sources';
import { type Item, isFromPrefab, isInsidePrefab, itemAt, selectCreated, topmost } from '../../core/selection';
import type { Cargo, Offer } from '../../ui/drag-drop';
import { counted } from '../../ui/format';
import type { Row } from './rows';

/** A line above the row at `index`, or that row outlined. */
export type Indicator = { kind: 'line'; index: number; depth: number } | { kind: 'row'; index: number };

export interface DropPlan extends Offer {
  indicator?: Indicator;
}

export interface Hover {
  /** The pointer's place in rows from the top: 2.5 is the middle of the third. */
  y: number;
  /** The depth that the pointer is level with. */
  depth: number;
  isCopy: boolean;
}

/** A place in the tree for objects. */
interface Gap {
  parent: ResolvedObject | undefined;
  /** The sibling that they would go before. */
  next: ResolvedObject | undefined;
  indicator: Indicator;
}

/** The top and bottom quarters of an object's row mean beside it, and the middle means inside it. */
function gapAt(scene: ExpandedScene, rows: Row[], { y, depth }: Hover): Gap {
  const index = Math.floor(y);
  const item = rows[index] && itemAt(scene, rows[index].address);
  if (!item) return { parent: undefined, next: undefined, indicator: { kind: 'line', index: rows.length, depth: 0 } };
  const fraction = y - index;
  const isLastComponent = item.component && !(rows[index + 1]?.address.includes('#') ?? false);
  const isAbove = fraction < 0.25 && !item.component;
  const isBelow = fraction > 0.75 && (item.component ? isLastComponent : !rows[index].isOpen);
  if (!isAbove && !isBelow) {
    const owner = item.component
      ? rows.findLastIndex(({ address }, i) => i < index && address === item.object.address)
      : index;
    return { parent: item.object, next: undefined, indicator: { kind: 'row', index: owner } };
  }
  // Where a subtree ends, one line stands for several depths, and the pointer's x chooses among them.
  const lineIndex = isAbove ? index : index + 1;
  const [above, below] = [rows[lineIndex - 1], rows[lineIndex]];
  const chosen = isAbove ? below.depth : Math.max(below?.depth ?? 0, Math.min(depth, above.depth));
  const parentRow = rows.findLast((row, i) => i < lineIndex && row.depth === chosen - 1);
  return {
    parent: parentRow && scene.get(parentRow.address),
    next: below?.depth === chosen ? scene.get(below.address) : undefined,
    indicator: { kind: 'line', index: lineIndex, depth: chosen },
  };
}

const PREFAB_REFUSAL = 'Open the prefab to rearrange what is inside it';

function planObjects(editor: Editor, scene: ExpandedScene, items: Item[], { parent, next, indicator }: Gap): DropPlan {
  if (items.some(isInsidePrefab) || (next && isInsidePrefab(next))) return { hint: PREFAB_REFUSAL };
  const moving = new Set(items.map(({ address }) => address));
  if (parent && [...scene.lineage(parent.address)].some(({ address }) => moving.has(address)))
    return { hint: 'An object cannot go inside itself' };
  const siblings = scene.childrenOf(parent?.address ?? null);
  const before = next && siblings.slice(siblings.indexOf(next.address)).find((address) => !moving.has(address));
  const commands = items.map(
    ({ object }): Command => ({
      op: 'reparent',
      object: object.id,
      parent: parent?.id ?? null,
      before: before && scene.get(before)?.id,
    }),
  );
  const isReorder = items.every(({ object }) => scene.parentOf(object) === parent);
  const hint = isReorder ? 'Reorder' : parent ? `Move under ${parent.record.id}` : 'Move to the top level';
  return { hint, indicator, drop: () => void editor.edit(isReorder ? 'Reorder' : 'Reparent', commands) };
}

function planComponents(
  editor: Editor,
  scene: ExpandedScene,
  items: Item[],
  rows: Row[],
  { y, isCopy }: Hover,
): DropPlan {
  const index = Math.floor(y);
  const over = rows[index] && itemAt(scene, rows[index].address);
  if (!over) return { hint: 'Drop it on an object' };
  const { object: target } = over;
  if (isBase(target.record)) return { hint: 'Drop it on an object' };
  if (!isCopy && items.some((item) => item.object === target && isFromPrefab(item))) return { hint: PREFAB_REFUSAL };
  const isBelow = y - index >= 0.5;
  // A prefab's components come before any that the scene adds.
  const staying = (component: ResolvedComponent): boolean =>
    component.isOwn && (isCopy || !items.some((item) => item.component === component));
  const before =
    over.component &&
    target.components.slice(target.components.indexOf(over.component) + Number(isBelow)).find(staying)?.id;
  const commands = componentMoves(items, target, isCopy, before);
  const isReorder = !isCopy && items.every(({ object }) => object === target);
  return {
    hint: isReorder ? 'Reorder' : isCopy ? `Copy to ${target.record.id}` : `Move to ${target.record.id} (Alt copies)`,
    indicator: over.component?.isOwn
      ? { kind: 'line', index: index + Number(isBelow), depth: rows[index].depth }
      : { kind: 'row', index: rows.findIndex(({ address }) => address === target.address) },
    drop: () => selectCreated(editor, editor.edit(isCopy ? 'Copy component' : 'Move component', commands)),
  };
}

/** On an object each file becomes a component; between rows, or if one is a prefab, each becomes an object. */
function planFiles(editor: Editor, scene: ExpandedScene, all: readonly string[], gap: Gap): DropPlan {
  const { parent, next, indicator } = gap;
  const { registry } = editor.project;
  const paths = all
    .map((path) => atlasMadeFrom(editor, path) ?? path)
    .filter((path) => objectForFile(registry, path, scene.path));
  if (paths.length === 0) return { hint: 'This kind of file cannot go in a scene' };
  const label = `Add ${paths.length === 1 ? fileNameOf(paths[0]) : counted(paths.length, 'file')}`;
  const values = paths
    .filter((path) => !hasSuffix(path, [PREFAB_SUFFIX]))
    .map((path) => componentForFile(registry, path, scene.path))
    .filter((value) => value !== undefined);
  if (values.length === paths.length && parent && !isBase(parent.record) && indicator.kind === 'row') {
    const commands = values.map(
      (value): Command => ({ op: 'addComponent', object: parent.id, value: fittedToProject(editor, value) }),
    );
    return {
      hint: `Add to ${parent.record.id}`,
      indicator,
      drop: () => selectCreated(editor, editor.edit(label, commands)),
    };
  }
  const objects = paths
    .map((path) => objectForFile(registry, path, scene.path))
    .filter((object) => object !== undefined);
  return {
    hint: objects.length === 1 ? 'Add as a new object' : `Add as ${objects.length} new objects`,
    indicator,
    drop: () => addObjects(editor, label, objects, { parent: parent?.address, before: next?.id }),
  };
}

/** What dropping the cargo here would do, and how to show it. */
export function planDrop(editor: Editor, scene: ExpandedScene, rows: Row[], cargo: Cargo, hover: Hover): DropPlan {
  if (cargo.kind === 'files') return planFiles(editor, scene, cargo.paths, gapAt(scene, rows, hover));
  const items = cargo.addresses.flatMap((address) => itemAt(scene, address) ?? []);
  if (cargo.kind === 'components') return planComponents(editor, scene, items, rows, hover);
  return planObjects(editor, scene, topmost(scene, items), gapAt(scene, rows, hover));
}
