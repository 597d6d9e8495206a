import type { ScriptTypes } from '../../document/model/script-types';
import { namesDefinedIn } from '../../scripting/api/project-names';
import { CLIP_NAMES } from './schema';

export const scriptTypes: ScriptTypes = {
  functions: {
    'animator.play': { clip: 'Named<ClipName>', complete: "Completion<'animation_done'>" },
    'animator.get_state': { returns: '{ clip: string; time: number; playing: boolean }' },
  },
  fields: { value: 'number | number[] | boolean | string | { object: string | number }' },
  names: { ClipName: (project) => namesDefinedIn(project, CLIP_NAMES) },
};
