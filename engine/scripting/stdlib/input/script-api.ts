import { didYouMean } from '../../../base/suggest';
import { type CallContext, type ScriptApi, scriptFunction } from '../../api/api';
import type { ScriptTable } from '../../api/values';
import { actionsOf, bindingsOf } from './actions';
import { boundInput, deviceInUse } from './devices';
import { acquireFocus, releaseFocus } from './focus';

function detailsOf({ game }: CallContext, action: string): ScriptTable[] {
  const found = actionsOf(game).filter(({ name }) => name === action);
  const names = found.length > 0 ? [action] : bindingsOf(game).map((binding) => binding.action);
  if (!names.includes(action)) throw new Error(`No binding has the action "${action}".${didYouMean(action, names)}`);
  return found.map(({ details }) => details);
}

const ACTION = { action_id: 'hash' } as const;

export const scriptApi: ScriptApi = {
  feature: 'input',
  modules: [
    {
      name: 'input',
      doc: "This step's actions, for any script to ask about, whether or not it has the input focus.",
      functions: {
        is_down: scriptFunction('Whether an action is held.', ACTION, 'boolean', (context, { action_id }) =>
          detailsOf(context, action_id).some(({ value }) => value !== 0),
        ),
        is_pressed: scriptFunction(
          'Whether an action began in this step.',
          ACTION,
          'boolean',
          (context, { action_id }) => detailsOf(context, action_id).some(({ pressed }) => pressed),
        ),
        is_released: scriptFunction(
          'Whether an action ended in this step.',
          ACTION,
          'boolean',
          (context, { action_id }) => detailsOf(context, action_id).some(({ released }) => released),
        ),
        get_value: scriptFunction(
          'How far an action is held, from 0 to 1.',
          ACTION,
          'number',
          (context, { action_id }) => Math.max(0, ...detailsOf(context, action_id).map(({ value }) => value as number)),
        ),
        get_device: scriptFunction(
          'The device that last sent input: "keyboard", which includes the mouse, "gamepad" or "touch".',
          {},
          'string',
          ({ game }) => deviceInUse(game),
        ),
        get_bound_input: scriptFunction(
          'The input that gives an action on the device in use, such as "KeyE", or else on another. Nil if none does.',
          ACTION,
          'string?',
          ({ game }, { action_id }) => boundInput(game, action_id),
        ),
      },
    },
  ],
  messages: {
    acquire_input_focus: {
      doc: "Puts the object on top of its scene's input stack.",
      handle: (_, { world, entity }) => acquireFocus(world, entity),
    },
    release_input_focus: {
      doc: 'Takes the object off the input stack.',
      handle: (_, { world, entity }) => releaseFocus(world, entity),
    },
  },
};
