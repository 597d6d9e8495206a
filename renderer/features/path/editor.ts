import { pathShapes } from '@diorama/engine/features/path/collision';
import { PATH_SHAPES } from '@diorama/engine/features/physics/api';
import type { FeatureEditor } from '../feature-editor';
import { gizmos } from './gizmos';
import { CollisionOffer, FollowerSection, PathSection } from './PathSections';
import { placeFollowers, slidingMovable } from './placed-followers';
import './path.css';

export const featureEditor: FeatureEditor = {
  gizmos,
  sections: { path: PathSection, pathFollower: FollowerSection, pathLine: CollisionOffer, pathFill: CollisionOffer },
  preparePreview(preview) {
    // Shadows and navigation ask for these, and no simulation of paths runs in a viewport.
    preview.game.services.provide(PATH_SHAPES, pathShapes);
    placeFollowers(preview);
  },
  movableAsShown: slidingMovable,
};
