import type { ServiceKey } from '../../world/services';
import type { Models } from './models';

/** Scripts reach it through this, so that only games which use it carry its code. */
export const MODELS: ServiceKey<Models> = { name: 'model' };
