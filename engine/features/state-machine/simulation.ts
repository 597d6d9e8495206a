import type { Json } from '../../base/json';
import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import type { MachineData, Parameter } from './fields';
import {
  freezeGraph,
  MACHINE_CONTROLS,
  type Machine,
  type MachineControls,
  numberOf,
  parameterOf,
  type Running,
  stateOf,
} from './machine';
import { assign, fireTriggersFor, notePlaces, readingOf } from './parameters';
import { reloadMachines } from './reload';
import { stateMachineType } from './schema';
import { enter, firstStateOf, show, stepMachine } from './step';
import { noSuch } from './validate';

/** The editor is told of this many machines at most, several times a second. */
const MAX_REPORTED = 500;

const machinesOf = (world: World): readonly Machine[] => world.components.all<MachineData, Running>(stateMachineType);

function requireParameter(machine: Machine, name: string): Parameter {
  const parameter = parameterOf(machine, name);
  if (!parameter) throw new Error(noSuch('parameter', machine.data.parameters, name));
  return parameter;
}

const controls: MachineControls = {
  set: (machine, name, value) => assign(machine, requireParameter(machine, name), readingOf(value, name)),
  get(machine, name) {
    const parameter = requireParameter(machine, name);
    const value = numberOf(machine, parameter);
    return parameter.type === 'boolean' || parameter.type === 'trigger' ? value !== 0 : value;
  },
  setState(world, machine, name) {
    const state = machine.data.states.find((each) => each.name === name);
    if (!state) throw new Error(noSuch('state', machine.data.states, name));
    enter(world, machine, state, { from: machine.state.current, transition: -1, isFromAny: false });
  },
};

function describeMachines({ worlds }: Game): Json {
  const all = worlds.flatMap((world) => machinesOf(world).map((machine) => ({ world, machine })));
  return all.slice(0, MAX_REPORTED).map(({ world, machine }) => {
    const { current, phase, arrival } = machine.state;
    const values = machine.data.parameters.map((parameter) => [parameter.name, numberOf(machine, parameter)]);
    const place = {
      world: world.id,
      scene: world.options.path,
      object: world.idOf(machine.entity),
      component: machine.id,
    };
    return { ...place, current, phase, arrival: arrival ? { ...arrival } : null, values };
  });
}

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(MACHINE_CONTROLS, controls),

  installWorld(world) {
    world.components.observe<MachineData, Running>(stateMachineType, {
      changed: freezeGraph,
      added(machine) {
        freezeGraph(machine);
        const current = firstStateOf(machine)?.name ?? '';
        machine.state = {
          current,
          seconds: 0,
          values: new Map(),
          wasOn: new Map(),
          places: new Map(),
          heading: 0,
          animation: '',
          phase: 0,
        };
      },
      // The first frame already shows the first state.
      started(machine) {
        const state = stateOf(machine);
        notePlaces(world, machine);
        if (state && machine.enabled) show(world, machine, state, true);
      },
      // What it moved while it was off is no speed.
      enabledChanged(machine) {
        const state = machine.enabled ? stateOf(machine) : undefined;
        machine.state.places.clear();
        if (state) show(world, machine, state, true);
      },
      message: (machine, message) => machine.enabled && fireTriggersFor(machine, message),
    });
    world.addSystem('lateUpdate', {
      name: 'State machines',
      run() {
        for (const machine of machinesOf(world)) if (machine.enabled) stepMachine(world, machine);
      },
    });
  },

  reload: reloadMachines,
  requests: { machines: describeMachines },
};
