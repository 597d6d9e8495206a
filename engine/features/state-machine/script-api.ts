import { type CallContext, type ComponentTarget, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { hash } from '../../scripting/api/values';
import { MACHINE_CONTROLS, type Machine, type MachineControls } from './machine';

const MACHINE = { url: 'component:stateMachine' } as const;
const PARAMETER = { ...MACHINE, parameter: 'hash' } as const;

const machineOf = ({ component }: ComponentTarget): Machine => component as Machine;
const controlsOf = ({ game }: CallContext): MachineControls => game.services.get(MACHINE_CONTROLS);

export const scriptApi: ScriptApi = {
  feature: 'state-machine',
  modules: [
    {
      name: 'statemachine',
      doc: 'The parameters and states of a state machine. It takes its transitions late in each step.',
      functions: {
        set: scriptFunction(
          'Sets a parameter to a number or a boolean. A direction takes degrees or a vector.',
          { ...PARAMETER, value: 'any' },
          [],
          (context, { url, parameter, value }) => controlsOf(context).set(machineOf(url), parameter, value),
        ),
        trigger: scriptFunction('Fires a trigger.', PARAMETER, [], (context, { url, parameter }) =>
          controlsOf(context).set(machineOf(url), parameter, true),
        ),
        get: scriptFunction('The value of a parameter.', PARAMETER, 'any', (context, { url, parameter }) =>
          controlsOf(context).get(machineOf(url), parameter),
        ),
        get_state: scriptFunction('The state that it is in.', MACHINE, 'hash', (_, { url }) =>
          hash(machineOf(url).state.current),
        ),
        get_time: scriptFunction(
          'The seconds that it has been in its state.',
          MACHINE,
          'number',
          (_, { url }) => machineOf(url).state.seconds,
        ),
        set_state: scriptFunction(
          'Enters a state at once, with no transition. The present one starts over.',
          { ...MACHINE, state: 'hash' },
          [],
          (context, { url, state }) => controlsOf(context).setState(url.world, machineOf(url), state),
        ),
      },
    },
  ],
  messages: {
    state_changed: {
      doc: "A state machine has entered a state. It goes to the machine's object.",
      fields: { id: 'hash', previous: 'hash' },
    },
  },
};
