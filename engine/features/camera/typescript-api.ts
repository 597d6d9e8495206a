import type { TypeScriptApi } from '../../scripting/typescript/api';
import type { ResourceKey } from '../../scripting/typescript/runtime/definitions';
import { WorldAccess } from '../../scripting/typescript/runtime/world-access';
import type { Entity } from '../../world/entity';
import type { World } from '../../world/world';
import { BlendCurve, CameraDirector, type CameraDirectorState, setViewTarget, shakeCamera } from './director';
import { ClearFlags, ProjectionType } from './schema';
import { cameraViewOf, updateCameraAspectRatio } from './views';

/** The app, its world, or the director's own state. */
type DirectorHolder = { world: WorldAccess } | WorldAccess | CameraDirectorState;

function directorOf(holder: DirectorHolder): World | CameraDirectorState {
  if ('shakes' in holder) return holder;
  return WorldAccess.worldOf('world' in holder ? holder.world : holder);
}

const RESOURCES: Record<string, ResourceKey> = {
  CameraView: { get: cameraViewOf },
  CameraDirector: { get: (world) => world.resource(CameraDirector) },
};

export const typescriptApi: TypeScriptApi = () => ({
  ...RESOURCES,
  ProjectionType,
  ClearFlags,
  BlendCurve,
  shakeCamera: (holder: DirectorHolder, options?: object) => shakeCamera(directorOf(holder), options),
  setViewTarget: (holder: DirectorHolder, target: Entity, options?: object) =>
    setViewTarget(directorOf(holder), target, options),
  updateCameraAspectRatio: (world: WorldAccess, aspect: number) =>
    updateCameraAspectRatio(WorldAccess.worldOf(world), aspect),
});
