import { jsonEqual } from '@diorama/engine/base/json';
import { animatorType } from '@diorama/engine/features/animator/schema';
import { viewportsOf } from '../../viewport/open-viewports';
import type { FeatureEditor } from '../feature-editor';
import { EasingWidget } from './EasingWidget';
import { isMovingInPreview, keyedMovable } from './keyed-movable';
import { pathGizmo } from './path-gizmo';
import { previewClip } from './preview';
import { TimelinePanel, TimelineSection } from './TimelinePanel';
import { followSelection, shownAnimator, useTimeline } from './timeline';

export const featureEditor: FeatureEditor = {
  gizmos: [pathGizmo],
  widgets: { easing: EasingWidget },
  sections: { [animatorType.name]: TimelineSection },
  panels: [{ id: 'timeline', title: 'Timeline', icon: 'chart-gantt', component: TimelinePanel, near: 'assets' }],
  preparePreview: previewClip,
  movableAsShown: keyedMovable,

  watch(editor) {
    let clips = shownAnimator(editor)?.component?.values.clips;
    const stops = [
      editor.store.subscribe(
        ({ selections }, previous) => selections !== previous.selections && followSelection(editor),
      ),
      useTimeline.subscribe(({ shown }) => {
        clips = shownAnimator(editor)?.component?.values.clips;
        viewportsOf(editor)
          .get(shown?.scene ?? '')
          ?.invalidate();
      }),
      // An edit of anything but the keys could be hidden by the preview, so that ends.
      editor.index.changes.subscribe(() => {
        const now = shownAnimator(editor)?.component?.values.clips;
        const mayBeHidden = jsonEqual(now, clips) && !isMovingInPreview();
        if (mayBeHidden && useTimeline.getState().preview !== 'off') useTimeline.setState({ preview: 'off' });
        clips = now;
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  },
};
