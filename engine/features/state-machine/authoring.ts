import type { Authoring } from '../../document/model/feature-schema';
import { checkMachines } from './scene-check';

export const authoring: Authoring = { checkScene: checkMachines };
