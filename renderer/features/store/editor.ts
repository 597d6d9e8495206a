import type { FeatureEditor } from '../feature-editor';
import { StorePanel } from './StorePanel';
import { ValueWidget } from './ValueWidget';

export const featureEditor: FeatureEditor = {
  widgets: { storeValue: ValueWidget },
  panels: [
    { id: 'store', title: 'Store', icon: 'database', component: StorePanel, near: 'properties', isForPlay: true },
  ],
};
