import type { FeatureSchema } from '../../document/schema/schema';
import { analyzeModule } from './analysis/analyze';
import { moduleType, schema as runtimeSchema } from './schema';

/** The schema with its parser and compiler, which the editor and the command line need and a game must not carry. */
export const schema: FeatureSchema = {
  ...runtimeSchema,
  components: [{ ...moduleType, file: moduleType.file && { ...moduleType.file, analyze: analyzeModule } }],
};
