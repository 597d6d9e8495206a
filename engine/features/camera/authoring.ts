import type { Authoring } from '../../document/model/feature-schema';
import { enumTypings } from '../../scripting/typescript/typings/typings';
import { BlendCurve } from './director';
import { checkCameras } from './scene-check';
import { ClearFlags, ProjectionType } from './schema';
import typings from './typings.txt?raw';

export const authoring: Authoring = {
  typings: typings + enumTypings({ ProjectionType, ClearFlags, BlendCurve }),
  checkScene: checkCameras,
};
