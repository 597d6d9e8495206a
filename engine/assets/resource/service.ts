import type { ServiceKey } from '../../world/services';
import type { ResourceCalls } from './calls';

/** Scripts reach it through this, so that only games which use it carry its code. */
export const RESOURCE_CALLS: ServiceKey<ResourceCalls> = { name: 'resource' };
