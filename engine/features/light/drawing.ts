import type { Drawing } from '../../render/drawing';
import { IS_LIGHTING_OFF, lightUniforms } from './lights';

export const drawing: Drawing = {
  prepare({ worlds, services }, { alpha, views }) {
    const shining = services.find(IS_LIGHTING_OFF) ? [] : worlds.filter(({ state }) => state.enabled);
    return lightUniforms(shining, alpha, views[0].position);
  },
};
