import type { FeatureEditor } from '../feature-editor';
import { colliderGizmo } from './collider-gizmo';
import { FIT_ACTIONS } from './fit-collider';
import { GroupMatrix, GroupWidget } from './GroupWidgets';
import { jointGizmo } from './joint-gizmo';
import { moverGizmo } from './mover-gizmo';
import { wellGizmo } from './well-gizmo';

export const featureEditor: FeatureEditor = {
  actions: FIT_ACTIONS,
  gizmos: [colliderGizmo, jointGizmo, wellGizmo, moverGizmo],
  widgets: { collisionGroup: GroupWidget, collisionMatrix: GroupMatrix },
};
