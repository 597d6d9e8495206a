// What other features may import from this one.
import type { Component } from '../../world/component';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';

/** Plays a file once, in a sound group, on behalf of a component of any type. */
export const PLAY_FILE: ServiceKey<(world: World, owner: Component, sound: string, group: string) => void> = {
  name: 'sounds',
};
