// Before Defold 1.9.6, its own render script took only a camera's view, and kept the projection of the window until it was
// posted "use_camera_projection". Games of that time put their camera at the bottom left of the picture, and at z = 0.
import type { Message } from './text-format';

/** Our stand-in for that render script. */
export const OLDER_RENDER_SCRIPT = '/builtins/render/older.render_script';

/** What a file shows of how the game uses cameras. The last two are messages that a script names. */
export type CameraSign = 'olderFile' | 'acquire_camera_focus' | 'use_camera_projection';

export const CAMERA_MESSAGES: readonly CameraSign[] = ['acquire_camera_focus', 'use_camera_projection'];

/** Defold's editor used to write every field of a component, and now leaves out those that have their default. */
export const isFromOlderEditor = (component: Message): boolean =>
  component.block('rotation').has('x') && component.block('rotation').number('x') === 0;

/** Such a game had to ask for the camera, which a newer one need not. */
export const takesOnlyTheView = (signs: ReadonlySet<CameraSign>): boolean =>
  signs.has('olderFile') && signs.has('acquire_camera_focus') && !signs.has('use_camera_projection');
