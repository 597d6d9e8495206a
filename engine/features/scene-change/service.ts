import type { Color } from '../../document/schema/fields';
import type { ServiceKey } from '../../world/services';

export interface ChangeRequest {
  path: string;
  /** In seconds, each way. */
  fade: number;
  color: Color;
  /** The flat id of an object in the new scene, which is moved before any script there starts. */
  traveller?: string;
  /** Its collision group. Where the new scene has no such id, the one character or body of this group is meant. */
  group?: string;
  /** The flat id of where it goes. Without one, it goes to the entrance of the link back that has this `door`. */
  entrance?: string;
  door?: string;
}

export interface SceneChanges {
  /** False, with nothing done, while the last change is still fading out. It throws for a scene that cannot be played. */
  begin(request: ChangeRequest): boolean;
  isChanging(): boolean;
}

export const SCENE_CHANGES: ServiceKey<SceneChanges> = { name: 'scene changes' };
