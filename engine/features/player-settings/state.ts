import type { ResourceType } from '../../world/systems';

export interface SettingsState {
  /** By sound group, what the player has chosen. */
  volumes: Map<string, number>;
  language?: string;
  /** Steps until a changed volume is saved, since a drag changes it in every one. */
  saveIn?: number;
  /** A list of controls has begun a capture, and saves the bindings when that ends. */
  isCapturing?: boolean;
}

export const PLAYER_SETTINGS: ResourceType<SettingsState> = {
  name: 'playerSettings',
  create: () => ({ volumes: new Map() }),
};
