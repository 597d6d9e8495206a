import { own } from '../../document/json';
import {
  type ComponentTarget,
  type Property,
  type ScriptApi,
  type ScriptFunction,
  scriptFunction,
} from '../../scripting/api';
import { imageSize } from '../../scripting/image-size';
import { fieldProperty, findProperty } from '../../scripting/properties';
import { urlOf } from '../../scripting/urls';
import { vector3 } from '../../scripting/values';
import type { SpriteData } from './schema';

const flipper = (name: string, doc: string): ScriptFunction =>
  scriptFunction(doc, { url: 'component:sprite', flip: 'boolean' }, [], (context, { url, flip }) =>
    fieldProperty(context, url, name).set(flip),
  );

/** Reading gives the size that is drawn, where the field has 0 for "as the picture". */
function sizeProperty(target: ComponentTarget): Property {
  const { world, component } = target;
  return {
    ...fieldProperty({ game: world.game, world }, target, 'size'),
    get() {
      const { image, size } = component.data as SpriteData;
      const natural = imageSize(own(world.game.bundle.assets, image));
      if (!natural) return vector3(size);
      const factor = size[0] / natural[0] || size[1] / natural[1] || 1;
      return vector3([size[0] || natural[0] * factor, size[1] || natural[1] * factor]);
    },
  };
}

export const scriptApi: ScriptApi = {
  feature: 'sprite',
  modules: [
    {
      name: 'sprite',
      doc: 'Pictures. Their other fields are properties, as in go.set("#sprite", "tint", color).',
      functions: {
        set_hflip: flipper('flipX', 'Mirrors a sprite from left to right, or stops doing so.'),
        set_vflip: flipper('flipY', 'Mirrors a sprite from top to bottom, or stops doing so.'),
        set_constant: scriptFunction(
          'Sets a property such as "tint", as go.set does.',
          { url: 'component:sprite', name: 'hash', value: 'any' },
          [],
          (context, { url, name, value }) =>
            findProperty(context, urlOf(url.world, url.entity, url.component.id), name).set(value),
        ),
      },
    },
  ],
  properties: { sprite: (target, name) => (name === 'size' ? sizeProperty(target) : undefined) },
};
