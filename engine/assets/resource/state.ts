import { own } from '../../base/json';
import type { Vec2, Vec4 } from '../../base/math/quaternion';
import type { StreamBuffer } from '../../scripting/api/buffers';
import type { Callback } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import type { ServiceKey } from '../../world/services';
import type { ResourceType } from '../../world/systems';
import { readBuffer } from './format';

/** A rectangle of one of the project's images, and where its top left lies. */
export interface Piece {
  image: string;
  rect: Vec4;
  at: Vec2;
}

/** A texture that a script has made or written to. A write replaces this record, though not its arrays. */
export interface ScriptTexture {
  width: number;
  height: number;
  /** What shows wherever nothing has been written. The simulation itself decodes no pictures. */
  pieces: Piece[];
  /** Straight RGBA from the top left, and 1 for each pixel that has been written. Absent until one has. */
  written?: { pixels: Uint8Array; mask: Uint8Array };
}

/** By path. Atlases are not here, but laid over the bundle's own: see `AtlasOverlay`. */
export interface Resources {
  /** Each is frozen, so that snapshots share it. */
  buffers: Map<string, StreamBuffer>;
  textures: Map<string, ScriptTexture>;
  /** What `create_texture_async` answers in the next step. */
  answers: { callback: Callback; id: number; path: string }[];
  lastRequestId: number;
}

export const RESOURCES: ResourceType<Resources> = {
  name: 'resources',
  create: () => ({ buffers: new Map(), textures: new Map(), answers: [], lastRequestId: 0 }),
};

/** Without making them, so that drawing may ask. */
export const resourcesIn = ({ state }: Game): Resources | undefined =>
  state.resources.get(RESOURCES.name) as Resources | undefined;

/** What a script last set for this path, or else the file. */
export function bufferAt(game: Game, path: string): StreamBuffer | undefined {
  const values = own(game.bundle.data, path);
  return resourcesIn(game)?.buffers.get(path) ?? (values && readBuffer(values));
}

/** Redraws whatever shows the buffer at a path, after a script has replaced it. */
export const REDRAW_BUFFER_USERS: ServiceKey<(path: string) => void> = { name: 'buffer users' };
