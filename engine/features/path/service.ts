import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { Path, Track } from './track';

/** How the script API, which every scripted game carries, reaches the feature's code. */
export const TRACKS: ServiceKey<(world: World, path: Path) => Track> = { name: 'paths' };
