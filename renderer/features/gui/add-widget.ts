import type { JsonObject } from '@diorama/engine/base/json';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { freeName } from '@diorama/engine/document/model/ids';
import { NODE_TYPES } from '@diorama/engine/features/gui/types';
import { layoutType } from '@diorama/engine/features/gui-layout/schema';
import { themeIn } from '@diorama/engine/features/widgets/theme';
import { pageType, panelType, scrollType, tabsType } from '@diorama/engine/features/widgets/types';
import type { Editor } from '../../core/editor';
import { startRename } from '../../core/navigation';
import { isInsidePrefab, select, selectedObjects } from '../../core/selection';
import type { Anchor } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { viewportsOf } from '../../viewport/open-viewports';
import { type NewNode, PAGE, PRESETS, type Preset } from './widget-presets';

const CONTAINERS = [layoutType, panelType, pageType, scrollType, NODE_TYPES.group];

export const hasType = (object: ResolvedObject | undefined, { name }: { name: string }): boolean =>
  object?.components.some(({ type }) => type?.name === name) ?? false;

/** The nearest object at or above the selection that takes such a thing, and the child of that which the selection is in. */
function placeFor(
  editor: Editor,
  scene: ExpandedScene,
  preset: Preset,
): { parent?: ResolvedObject; after?: ResolvedObject } {
  // A whole screen goes at the top, wherever the selection is.
  const selected = preset.isScreen ? undefined : selectedObjects(editor).at(-1);
  const lineage = selected ? [...scene.lineage(selected.address)].filter((object) => !isInsidePrefab(object)) : [];
  const takers = preset === PAGE ? [tabsType] : CONTAINERS;
  const at = lineage.findIndex((object) => takers.some((type) => hasType(object, type)));
  return at < 0 ? {} : { parent: lineage[at], after: lineage[at - 1] };
}

function addWidget(editor: Editor, scene: ExpandedScene, preset: Preset): void {
  const bundle = viewportsOf(editor).get(scene.path)?.stage.preview.game.bundle;
  if (!bundle) return;
  const { parent, after } = placeFor(editor, scene, preset);
  const taken = new Set<string>();
  const flatten = ({ id: wanted, components, children = [] }: NewNode, above?: string): JsonObject[] => {
    const id = freeName(wanted, (name) => taken.has(name) || !!scene.scene.byId(name) || !!scene.scene.get(name));
    taken.add(id);
    return [{ id, ...(above && { parent: above }), components }, ...children.flatMap((child) => flatten(child, id))];
  };
  const [theme, { designSize }] = [themeIn(bundle, ''), bundle.settings];
  const [top, ...others] = flatten(preset.create(theme));
  const position = [...(preset.placeIn?.(designSize, theme) ?? designSize.map((side) => Math.round(side / 2))), 0];
  const siblings = scene.childrenOf(parent?.address ?? null);
  const before = after && scene.get(siblings[siblings.indexOf(after.address) + 1] ?? '')?.id;
  const objects = [parent ? top : { id: top.id, position, ...top }, ...others];
  const outcome = editor.edit(`Add ${preset.label}`, [
    { op: 'addObjects', objects, parent: parent?.id ?? null, before },
  ]);
  if (!outcome.ok) return;
  select(editor, outcome.created.slice(0, 1));
  startRename(editor);
}

/** It goes into the selected panel, page or layout, or else just after the selected widget. */
export function chooseWidget(editor: Editor, anchor?: Anchor): void {
  const { scene } = editor;
  if (!scene) return;
  const items = PRESETS.filter((preset) => preset !== PAGE || placeFor(editor, scene, PAGE).parent).map((preset) => ({
    ...preset,
    description: preset.doc,
    run: () => addWidget(editor, scene, preset),
  }));
  openPicker({ anchor, placeholder: 'Add widget', items });
}
