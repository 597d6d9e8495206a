import { jsonEqual } from '@diorama/engine/base/json';
import { animatorType } from '@diorama/engine/features/animator/schema';
import { viewportsOf } from '../../viewport/open-viewports';
import type { FeatureEditor } from '../feature-editor';
import { EasingWidget } from './EasingWidget';
import { isMovingInPreview, keyedMovable } from './keyed-movable';
import { useKeyedSubjects } from './keyed-subjects';
import { pathGizmo } from './path-gizmo';
import { previewClip } from './preview';
import { RecordingFrame } from './RecordingFrame';
import { recordEdits } from './record';
import { TimelinePanel, TimelineSection } from './TimelinePanel';
import { endPreview, followSelection, shownAnimator, useTimeline } from './timeline';

export const featureEditor: FeatureEditor = {
  gizmos: [pathGizmo],
  widgets: { easing: EasingWidget },
  sections: { [animatorType.name]: TimelineSection },
  panels: [{ id: 'timeline', title: 'Timeline', icon: 'chart-gantt', component: TimelinePanel, near: 'assets' }],
  preparePreview: previewClip,
  movableAsShown: keyedMovable,
  redirectEdit: recordEdits,
  useSubjectsAsShown: useKeyedSubjects,
  viewportLayers: [RecordingFrame],

  watch(editor) {
    let clips = shownAnimator(editor)?.component?.values.clips;
    const stops = [
      editor.store.subscribe(({ selections, activeScene }, previous) => {
        if (activeScene !== previous.activeScene && useTimeline.getState().isRecording) endPreview();
        if (selections !== previous.selections) followSelection(editor);
      }),
      useTimeline.subscribe(({ shown }) => {
        clips = shownAnimator(editor)?.component?.values.clips;
        viewportsOf(editor)
          .get(shown?.scene ?? '')
          ?.invalidate();
      }),
      // An edit of anything but the keys could be hidden by the preview, so that ends.
      editor.index.changes.subscribe(() => {
        const now = shownAnimator(editor)?.component?.values.clips;
        const mayBeHidden = jsonEqual(now, clips) && !isMovingInPreview() && !useTimeline.getState().isRecording;
        if (mayBeHidden && useTimeline.getState().preview !== 'off') useTimeline.setState({ preview: 'off' });
        clips = now;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  },
};
