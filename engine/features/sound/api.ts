// What other features may import from this one.
import type { Component } from '../../world/component';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';

/** The gains of the sound groups that have been given one. */
export const GROUP_GAINS: ServiceKey<() => Map<string, number>> = { name: 'sound groups' };

/** Plays a file once, in a sound group, on behalf of a component of any type. */
export const PLAY_FILE: ServiceKey<(world: World, owner: Component, sound: string, group: string) => void> = {
  name: 'sounds',
};
