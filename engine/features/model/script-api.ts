import { constantFunctions, solidProperty } from '../../assets/material/properties';
import { camelCase } from '../../base/letter-case';
import {
  type CallContext,
  type ComponentTarget,
  lasting,
  type Progress,
  type Property,
  type ScriptApi,
  scriptFunction,
} from '../../scripting/api/api';
import { readArgument } from '../../scripting/api/arguments';
import { Playback } from '../../scripting/api/playback';
import { callerOf } from '../../scripting/api/urls';
import { hash } from '../../scripting/api/values';
import type { Models } from './models';
import type { ModelComponent } from './rig';
import { MODELS } from './service';

const url = 'component:model';
const PLAY_OPTIONS = ['blendDuration', 'offset', 'playbackRate'];

const models = ({ game }: CallContext): Models => game.services.get(MODELS);
const modelOf = ({ component }: ComponentTarget): ModelComponent => component as ModelComponent;

function playOptions(context: CallContext, given: object = {}): Record<string, number> {
  return Object.fromEntries(
    Object.entries(given).map(([key, value]) => {
      if (!PLAY_OPTIONS.includes(camelCase(key)))
        throw new Error(`There is no option "${key}". Choose from blend_duration, offset and playback_rate.`);
      return [camelCase(key), readArgument(context, key, 'number?', value) as number];
    }),
  );
}

function cursorProperty(target: ComponentTarget): Property {
  const { world } = target;
  const track = modelOf(target).state.tracks.at(-1);
  return {
    get: () => (track ? Playback.cursor(track) : 0),
    set(value) {
      if (!track)
        throw new Error('The model has no animation, so it has no cursor to move. Call model.play_anim first.');
      Playback.seek(track, readArgument({ game: world.game, world }, 'cursor', 'number', value) as number);
      world.components.redraw(target.component);
    },
  };
}

/** Of the animation that it has just started. Cancelling one also makes it done, but short of its end. */
function progressOf({ state }: ReturnType<typeof modelOf>): Progress {
  const [track] = state.tracks.slice(-1);
  return () => {
    if (track.isDone) return track.elapsed >= track.duration ? 'finished' : 'stopped';
    return state.tracks.at(-1) === track ? 'running' : 'stopped';
  };
}

const functions = {
  play_anim: lasting(
    scriptFunction(
      'Plays an animation. One that plays once ends by calling complete(self, message_id, message, sender), or else by posting model_animation_done. The options are blend_duration, offset and playback_rate.',
      { url, anim_id: 'hash', playback: 'number', options: 'table?', complete: 'callback?' },
      [],
      (context, { url, anim_id, playback, options, complete }) => {
        const listener = callerOf(context) ?? { world: url.world.id, entity: url.entity };
        models(context).play(url.world, modelOf(url), anim_id, {
          ...playOptions(context, options),
          playback,
          callback: complete,
          listener,
        });
        return progressOf(modelOf(url));
      },
    ),
  ),
  cancel: scriptFunction(
    'Stops the animation where it is, with no callback or message.',
    { url },
    [],
    (context, { url }) => models(context).cancel(modelOf(url)),
  ),
  get_go: scriptFunction(
    'The id of an object that follows a bone, to make other objects children of.',
    { url, bone_id: 'hash' },
    'hash',
    (context, { url, bone_id }) => hash(models(context).boneObject(url.world, modelOf(url), bone_id)),
  ),
  set_mesh_enabled: scriptFunction(
    'Shows or hides one mesh of the file.',
    { url, mesh_id: 'hash', enabled: 'boolean' },
    [],
    (context, { url, mesh_id, enabled }) => {
      const { state } = modelOf(url);
      const nodes = models(context).meshesNamed(modelOf(url), mesh_id);
      state.hidden = [...state.hidden.filter((node) => !nodes.includes(node)), ...(enabled ? [] : nodes)];
      url.world.components.redraw(url.component);
    },
  ),
  get_mesh_enabled: scriptFunction(
    'Whether a mesh of the file is shown.',
    { url, mesh_id: 'hash' },
    'boolean',
    (context, { url, mesh_id }) =>
      models(context)
        .meshesNamed(modelOf(url), mesh_id)
        .some((node) => !modelOf(url).state.hidden.includes(node)),
  ),
  get_aabb: scriptFunction(
    'The box that it fills at rest, in its own space, as { min, max }.',
    { url },
    'table',
    (context, { url }) => models(context).box(modelOf(url)),
  ),
  get_mesh_aabb: scriptFunction(
    "The box that each mesh fills at rest, as { min, max }, by the hash of the mesh's name.",
    { url },
    'table',
    (context, { url }) => ({
      $: 'pairs',
      entries: models(context)
        .meshBoxes(modelOf(url))
        .map(([name, box]) => [hash(name), box]),
    }),
  ),
  get_blend_weights: scriptFunction(
    'The weight of each morph target of its first mesh that has any.',
    { url },
    'list',
    (context, { url }) => models(context).weights(modelOf(url)),
  ),
  set_blend_weights: scriptFunction(
    'Sets the weights of morph targets, over any animation, until it is called with none.',
    { url, weights: 'list?' },
    [],
    (context, { url, weights = [] }) => {
      const numbers = weights.map((weight) => readArgument(context, 'A weight', 'number', weight) as number);
      modelOf(url).state.weights = numbers.length > 0 ? numbers : undefined;
      url.world.components.redraw(url.component);
    },
  ),
  ...constantFunctions('model'),
};

export const scriptApi: ScriptApi = {
  feature: 'model',
  modules: [
    {
      name: 'model',
      doc: 'glTF models. Their fields are properties, as are "cursor", from 0 to 1, and "texture0".',
      functions,
    },
  ],
  messages: {
    model_animation_done: {
      doc: "A model's animation that plays once has ended. It goes to the script that started it.",
      fields: { animation_id: 'hash', playback: 'number' },
    },
  },
  properties: { model: (target, name) => (name === 'cursor' ? cursorProperty(target) : solidProperty(target, name)) },
};
