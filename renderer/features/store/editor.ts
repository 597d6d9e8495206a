import type { FeatureEditor } from '../feature-editor';
import { StorePanel } from './StorePanel';

export const featureEditor: FeatureEditor = {
  panels: [
    { id: 'store', title: 'Store', icon: 'database', component: StorePanel, near: 'properties', isForPlay: true },
  ],
};
