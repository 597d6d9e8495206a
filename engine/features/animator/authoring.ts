import type { Authoring } from '../../document/model/feature-schema';
import { checkTracks } from './scene-check';

export const authoring: Authoring = { checkScene: checkTracks };
