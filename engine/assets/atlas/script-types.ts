import type { ScriptTypes } from '../../document/model/script-types';
import { isWrittenIn, namesDefinedIn } from '../../scripting/api/project-names';
import { CLIP_NAMES } from './names';

export const scriptTypes: ScriptTypes = {
  // A script that makes atlases names their animations as it runs.
  names: {
    AnimationName: (project) =>
      isWrittenIn(project, /\b(create|set)_?atlas\b/i) ? undefined : namesDefinedIn(project, CLIP_NAMES),
  },
};
