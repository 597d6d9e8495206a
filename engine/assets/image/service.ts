import type { ServiceKey } from '../../world/services';
import type { decodePicture } from './decode';

/** Scripts reach it through this, so that only games which use it carry its code. */
export const PICTURE_DECODER: ServiceKey<typeof decodePicture> = { name: 'image' };
