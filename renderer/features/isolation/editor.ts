import { isolationOf } from '../../core/editing/isolation';
import { hasSelection } from '../../core/editing/scene-conditions';
import type { FeatureEditor } from '../feature-editor';
import { IsolationBar } from './IsolationBar';
import { isIsolating, toggleIsolation } from './isolation';

const NONE: ReadonlySet<string> = new Set();

export const featureEditor: FeatureEditor = {
  viewportLayers: [IsolationBar],
  preparePreview: (preview, editor) => preview.leaveOut(isolationOf(editor).getState()[preview.scene.path] ?? NONE),
  actions: [
    {
      id: 'scene.isolate',
      label: 'Isolate',
      icon: 'scan-eye',
      shortcuts: ['Shift+I'],
      editsScene: true,
      isEnabled: (editor) => hasSelection(editor) || isIsolating(editor),
      isChecked: isIsolating,
      run: toggleIsolation,
    },
  ],
};
