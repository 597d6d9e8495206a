import { LAST_IMPORT_SUFFIX } from '@diorama/engine/document/schema/last-import';
import { FOLLOWED_SUFFIXES } from '@diorama/engine/import/update/status';
import { BEFORE_LEAVING, DOCUMENT_CONTRIBUTIONS, PANEL_DEFINITIONS } from '../core/contribution-points';
import { EDIT_CONTRIBUTIONS } from '../core/editing/edit-redirect';
import type { Editor } from '../core/editor';
import { perEditor } from '../core/per-editor';
import { FIELD_CONTRIBUTIONS } from '../fields/widgets';
import { debuggerOf } from '../game/debug/debug-controller';
import { offerPlayWork } from '../game/play-ending';
import { ReplayEventsWidget } from '../game/ReplayEventsWidget';
import { CODE_EXTENSIONS } from '../panels/code/code-extensions';
import { FollowedSource, SourceSection } from '../panels/import/SourceViews';
import { PROPERTIES_CONTRIBUTIONS } from '../panels/properties/contributions';
import { VIEWPORT_CONTRIBUTIONS } from '../viewport/contributions';
import { ACTIONS } from './action-table';
import { FEATURE_EDITORS } from './feature-editors';
import { PANELS } from './panels';

/** Gives an editor the actions and contributions of every layer. Calling it again does nothing. */
export const assemble = perEditor((editor: Editor): void => {
  const { actions, contributions } = editor;
  for (const action of ACTIONS) actions.set(action.id, action);
  contributions.add(PANEL_DEFINITIONS, PANELS);
  contributions.add(DOCUMENT_CONTRIBUTIONS, FEATURE_EDITORS);
  contributions.add(FIELD_CONTRIBUTIONS, [...FEATURE_EDITORS, { widgets: { replayEvents: ReplayEventsWidget } }]);
  contributions.add(EDIT_CONTRIBUTIONS, FEATURE_EDITORS);
  contributions.add(VIEWPORT_CONTRIBUTIONS, FEATURE_EDITORS);
  contributions.add(PROPERTIES_CONTRIBUTIONS, [
    ...FEATURE_EDITORS,
    {
      fileSections: { [LAST_IMPORT_SUFFIX]: SourceSection },
      filePreviews: Object.fromEntries(FOLLOWED_SUFFIXES.map((suffix) => [suffix, FollowedSource])),
    },
  ]);
  contributions.add(BEFORE_LEAVING, [offerPlayWork]);
  contributions.add(CODE_EXTENSIONS, [async () => (await import('../game/debug/code-marks')).addCodeMarks]);
  // It gives the first play its breakpoints.
  debuggerOf(editor);
});
