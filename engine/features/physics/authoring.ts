import type { Authoring } from '../../document/model/feature-schema';
import { type CollisionGroup, GROUP_NAMES, groupFindings } from './group-settings';

export const authoring: Authoring = {
  settingNames: [GROUP_NAMES],
  validateSettings: ({ collisionGroups }: { collisionGroups: CollisionGroup[] }) => groupFindings(collisionGroups),
};
