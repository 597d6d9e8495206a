import { type CallContext, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { readOptions } from '../../scripting/api/arguments';
import { REBINDING, type Rebinding } from './service';

const rebinding = ({ game }: CallContext): Rebinding => game.services.get(REBINDING);

const ON_DEVICE = { action_id: 'hash', device: 'string?' } as const;

export const scriptApi: ScriptApi = {
  feature: 'rebinding',
  modules: [
    {
      name: 'rebind',
      doc: 'Lets the player choose keys and buttons. A device is "keyboard" or "gamepad", and by default the one in use.',
      functions: {
        get_actions: scriptFunction('The names of the actions that have a key or a button.', {}, 'list', (context) =>
          rebinding(context).actions(),
        ),
        get_inputs: scriptFunction(
          'The inputs that give an action on a device, such as "KeyW".',
          ON_DEVICE,
          'list',
          (context, { action_id, device }) => rebinding(context).inputsOf(action_id, device),
        ),
        set: scriptFunction(
          'Binds an input to an action, in place of its first on that device, or of the one at the index slot. Other actions that had the input get the replaced one, and are returned.',
          { action_id: 'hash', input: 'string', slot: 'number?' },
          'list',
          (context, { action_id, input, slot = 1 }) => rebinding(context).set(action_id, input, slot - 1),
        ),
        clear: scriptFunction(
          'Leaves an action with no input on a device.',
          ON_DEVICE,
          [],
          (context, { action_id, device }) => rebinding(context).clear(action_id, device),
        ),
        capture: scriptFunction(
          'Waits for the next key or button, binds it to the action, and calls callback(self, input). After Escape or five seconds the input is nil. The options are device and slot.',
          { action_id: 'hash', callback: 'callback?', options: 'table?' },
          [],
          (context, { action_id, callback, options = {} }) => {
            const { device, slot = 1 } = readOptions(context, { device: 'string?', slot: 'number?' }, options);
            rebinding(context).capture(action_id, { device, slot: slot - 1, callback });
          },
        ),
        cancel: scriptFunction('Gives up a capture.', {}, [], (context) => rebinding(context).cancel()),
        reset: scriptFunction(
          "Goes back to the project's bindings, for one action or for all.",
          { action_id: 'hash?' },
          [],
          (context, { action_id }) => rebinding(context).reset(action_id),
        ),
        save: scriptFunction('Keeps the changes. Later plays start with them.', {}, [], (context) =>
          rebinding(context).save(),
        ),
        revert: scriptFunction('Goes back to what was last saved.', {}, [], (context) => rebinding(context).revert()),
      },
    },
  ],
};
