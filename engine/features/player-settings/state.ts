import type { Game } from '../../world/game';
import type { ResourceType } from '../../world/systems';

export interface SettingsState {
  /** By sound group, what the player has chosen. */
  volumes: Map<string, number>;
  language?: string;
  /** Steps until a changed volume is saved, since a drag changes it in every one. */
  saveIn?: number;
  /** A list of controls has begun a capture, and saves the bindings when that ends. */
  isCapturing?: boolean;
  /** The last wish for full screen, and the step in which it was made. */
  fullScreen?: { isWanted: boolean; frame: number };
}

export const PLAYER_SETTINGS: ResourceType<SettingsState> = {
  name: 'playerSettings',
  create: () => ({ volumes: new Map() }),
};

/** For devices, which must not create it. */
export const settingsIn = ({ state }: Game): SettingsState | undefined =>
  state.resources.get(PLAYER_SETTINGS.name) as SettingsState | undefined;
