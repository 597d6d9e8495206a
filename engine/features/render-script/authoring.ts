import type { Authoring } from '../../document/model/feature-schema';
import type { TextAnalysis } from '../../document/schema/schema';
import { analyzeLua } from '../../scripting/lua/analysis';
import { RENDER_SCRIPT_SUFFIX } from './schema';
import template from './template.lua?raw';

function analyze(...given: Parameters<typeof analyzeLua>): TextAnalysis {
  const analysis = analyzeLua(...given);
  return { ...analysis, features: [...(analysis.features ?? []), 'lua'] };
}

/** Analysis needs Lua's compiler. In the schema it would bring all of Lua into every game that has a script. */
export const authoring: Authoring = {
  files: [{ suffix: RENDER_SCRIPT_SUFFIX, label: 'Render script', icon: 'layers', template, analyze }],
};
