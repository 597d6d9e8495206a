import { rooted } from '../../base/paths';
import { type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { readOptions } from '../../scripting/api/arguments';
import { SCENE_CHANGES } from './service';

const OPTIONS = { fade: 'number?', color: 'vector4?', traveller: 'hash?', entrance: 'hash?' } as const;

export const scriptApi: ScriptApi = {
  feature: 'scene-change',
  modules: [
    {
      name: 'scene',
      doc: 'The scene that is being played. Global scenes stay through a change.',
      functions: {
        change: scriptFunction(
          'Fades out, plays another scene in its place, and fades in. The options are fade, in seconds (0.3), color, traveller, the id of an object in the new scene, and entrance, the id of the object to put it at. Returns false while another change is fading out.',
          { path: 'string', options: 'table?' },
          'boolean',
          (context, { path, options = {} }) => {
            const { fade = 0.3, color, traveller, entrance } = readOptions(context, OPTIONS, options);
            if ((traveller === undefined) !== (entrance === undefined))
              throw new Error('Give both a traveller and an entrance, or neither.');
            return context.game.services.get(SCENE_CHANGES).begin({
              path: rooted(path),
              fade,
              color: color ? [color.x, color.y, color.z, color.w] : [0, 0, 0, 1],
              ...(traveller && entrance && { traveller: rooted(traveller), entrance: rooted(entrance) }),
            });
          },
        ),
        get_current: scriptFunction(
          'The path of the scene that is being played.',
          {},
          'string',
          ({ game }) => game.mainWorld.options.path,
        ),
        is_changing: scriptFunction('Whether a change is fading out or in.', {}, 'boolean', ({ game }) =>
          game.services.get(SCENE_CHANGES).isChanging(),
        ),
      },
    },
  ],
  messages: {
    change_scene: { doc: 'Posted to a Scene link component, it changes the scene.' },
    scene_changed: {
      doc: 'A new scene has started. It goes to the scripts of global scenes, with the paths of both.',
      fields: { scene: 'string?', previous: 'string?' },
    },
  },
};
