import { DATA_TABLE_SUFFIX } from '@diorama/engine/features/tables/schema';
import type { FeatureEditor } from '../feature-editor';
import { DataTableView } from './DataTableView';
import { KeyWidget } from './KeyWidget';

export const featureEditor: FeatureEditor = {
  widgets: { tableKey: KeyWidget },
  documents: { [DATA_TABLE_SUFFIX]: DataTableView },
};
