import type { ServiceKey } from '../../world/services';
import type { LuaMachine } from './machine';

export const LUA_MACHINE: ServiceKey<LuaMachine> = { name: 'Lua' };
