import type { TextAnalysis } from '../../document/model/text-analysis';
import type { FeatureSchema } from '../../document/schema/schema';
import { analyzeLua } from '../../scripting/lua/analysis';
import { schema as played, RENDER_SCRIPT_SUFFIX } from './schema';
import template from './template.lua?raw';

function analyze(source: string): TextAnalysis {
  const analysis = analyzeLua(source);
  return { ...analysis, features: [...(analysis.features ?? []), 'lua'] };
}

/** With what only an editor or a build needs, which would bring all of Lua into any game that has a script. */
export const schema: FeatureSchema = {
  ...played,
  files: [{ suffix: RENDER_SCRIPT_SUFFIX, label: 'Render script', icon: 'layers', template, analyze }],
};
