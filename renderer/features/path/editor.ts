import type { FeatureEditor } from '../feature-editor';
import { gizmos } from './gizmos';
import { CollisionOffer, PathSection } from './PathSections';
import { placeFollowers, slidingMovable } from './placed-followers';
import './path.css';

export const featureEditor: FeatureEditor = {
  gizmos,
  sections: { path: PathSection, pathLine: CollisionOffer, pathFill: CollisionOffer },
  preparePreview: placeFollowers,
  movableAsShown: slidingMovable,
};
