import type { FeatureEditor } from '../feature-editor';
import { BrushPanel } from './BrushPanel';
import { prefabBrush } from './brush';

export const featureEditor: FeatureEditor = { tools: { scatter: prefabBrush }, viewportLayers: [BrushPanel] };
