import type { ServiceKey } from '../../world/services';
import type { Host } from './runtime/host';

export const TYPESCRIPT_HOST: ServiceKey<Host> = { name: 'TypeScript' };
