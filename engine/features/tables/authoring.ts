import { mergeSheets } from '../../document/merge/sheets';
import type { Authoring } from '../../document/model/feature-schema';
import { analyzeDataTable, followFiles } from './analysis';
import { isValue, nameOfColumn } from './columns';
import { DATA_TABLE_SUFFIX } from './schema';

export const authoring: Authoring = {
  files: [
    {
      suffix: DATA_TABLE_SUFFIX,
      label: 'Data table',
      icon: 'table',
      template: 'key,name\n',
      analyze: analyzeDataTable,
      spreadsheet: { merge: (texts, labels) => mergeSheets(texts, labels, nameOfColumn, isValue), followFiles },
    },
  ],
};
