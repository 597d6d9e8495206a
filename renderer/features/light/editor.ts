import { IS_LIGHTING_OFF } from '@diorama/engine/features/light/lights';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { viewportsOf } from '../../viewport/open-viewports';
import type { FeatureEditor } from '../feature-editor';
import { LightSection } from './LightSection';
import { lightGizmo } from './light-gizmo';

const unlit = new WeakSet<Editor>();

const showLighting: Action = {
  id: 'view.lighting',
  label: 'Show Lighting',
  icon: 'lightbulb',
  isChecked: (editor) => !unlit.has(editor),
  run(editor) {
    if (!unlit.delete(editor)) unlit.add(editor);
    for (const viewport of viewportsOf(editor).values()) viewport.invalidate();
  },
};

export const featureEditor: FeatureEditor = {
  gizmos: [lightGizmo],
  sections: { light: LightSection },
  actions: [showLighting],
  preparePreview: ({ game }, editor) => game.services.provide(IS_LIGHTING_OFF, unlit.has(editor)),
};
