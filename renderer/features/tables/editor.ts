import { DATA_TABLE_SUFFIX } from '@diorama/engine/features/tables/schema';
import type { FeatureEditor } from '../feature-editor';
import { DataTableView } from './DataTableView';

export const featureEditor: FeatureEditor = { documents: { [DATA_TABLE_SUFFIX]: DataTableView } };
