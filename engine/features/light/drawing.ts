import type { Drawing } from '../../render/drawing';
import { lightUniforms } from './lights';

export const drawing: Drawing = {
  prepare: ({ worlds }, { alpha, views }) =>
    lightUniforms(
      worlds.filter(({ state }) => state.enabled),
      alpha,
      views[0].position,
    ),
};
