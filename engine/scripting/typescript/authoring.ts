import type { Authoring } from '../../document/model/feature-schema';
import { analyzeModule } from './analysis/analyze';
import { needsOfImported } from './analysis/javascript';
import { link } from './analysis/link';
import { moduleType } from './schema';

/** The parser and compiler, which the editor and the command line need and a game must not carry. */
export const authoring: Authoring = {
  components: [{ ...moduleType, file: moduleType.file && { ...moduleType.file, analyze: analyzeModule } }],
  linker: { link, needsOf: needsOfImported },
};
