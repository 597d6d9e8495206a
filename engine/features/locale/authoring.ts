import { STRING_KEYS } from '../../assets/text/keys';
import { mapPicturePaths } from '../../assets/text/markup';
import type { Authoring } from '../../document/model/feature-schema';
import { analyzeTable } from './analysis';
import { checkGlyphs, checkScene, checkText } from './checks';
import { mapTranslations, mergeTables } from './columns';
import { STRING_TABLE_SUFFIX } from './schema';

export const authoring: Authoring = {
  files: [
    {
      suffix: STRING_TABLE_SUFFIX,
      label: 'String table',
      icon: 'languages',
      template: 'key,en\n',
      names: [STRING_KEYS],
      analyze: analyzeTable,
      spreadsheet: {
        merge: mergeTables,
        mapMarkup: mapTranslations,
        followFiles: (text, moves) =>
          mapTranslations(text, (cell) => mapPicturePaths(cell, (path) => moves.get(path) ?? path)),
      },
    },
  ],
  checkScene,
  checkText,
  checkBuilt: checkGlyphs,
};
