import type { FeatureEditor } from '../feature-editor';
import { spriteSizeHandles } from './size-handles';

/** A gizmo with a type would be asked about every sprite of the scene in each frame. */
export const featureEditor: FeatureEditor = { gizmos: [{ sizeHandles: spriteSizeHandles }] };
