import { mergeSheets } from '../../document/merge/sheets';
import type { Authoring } from '../../document/model/feature-schema';
import { analyzeDataTable } from './analysis';
import { isValue, nameOfColumn } from './columns';
import { checkKeys, followFiles, followNames, TABLE_KEYS } from './references';
import { DATA_TABLE_SUFFIX } from './schema';

export const authoring: Authoring = {
  files: [
    {
      suffix: DATA_TABLE_SUFFIX,
      label: 'Data table',
      icon: 'table',
      template: 'key,name\n',
      names: [TABLE_KEYS],
      analyze: analyzeDataTable,
      spreadsheet: {
        isOnlyForScripts: true,
        merge: (texts, labels) => mergeSheets(texts, labels, nameOfColumn, isValue),
        followFiles,
        followNames,
      },
    },
  ],
  checkText: checkKeys,
};
