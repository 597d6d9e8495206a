import type { JsonObject } from '../../base/json';
import type { Finding, Problem } from '../../base/problem';
import { hasErrors } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { faultOfName } from '../../document/checks/name-check';
import type { ExpandedScene } from '../../document/model/expanded-scene';
import type { ResolvedComponent, ResolvedObject } from '../../document/model/expansion';
import { componentOfTarget } from '../../document/model/field-target';
import { checkValues } from '../../document/schema/field-check';
import { completeValues } from '../../document/schema/field-values';
import { actionsIn } from '../../scripting/stdlib/input/project-actions';
import { DIRECTIONS, SET_SIZES } from './directions';
import { machineFields, playerTarget, type StoredMachine } from './fields';
import { stateMachineType } from './schema';

const objectNamed = (scene: ExpandedScene, owner: ResolvedObject, id: string): ResolvedObject | undefined =>
  id === '' ? owner : scene.byId(id);

const knownMachines = new WeakMap<JsonObject, StoredMachine | undefined>();

/** Undefined if a value fails its field's check. Stored values never change, so each is read once. */
function soundMachine(values: JsonObject): StoredMachine | undefined {
  if (!knownMachines.has(values)) {
    const isSound = !hasErrors(checkValues(stateMachineType.storedFields, values));
    knownMachines.set(
      values,
      isSound ? (completeValues(machineFields, values) as unknown as StoredMachine) : undefined,
    );
  }
  return knownMachines.get(values);
}

/** A missing object is reported like any other reference, so it gives no finding here. */
function findingsOf(
  scene: ExpandedScene,
  owner: ResolvedObject,
  { values }: ResolvedComponent,
  actions: readonly string[],
): Finding[] {
  const { states = [], parameters = [] } = soundMachine(values) ?? {};
  const findings: Finding[] = [];
  const warn = (field: string, message: string): unknown => findings.push({ severity: 'warning', field, message });
  for (const [i, state] of states.entries()) {
    const target = playerTarget({ plays: state.plays }, values);
    const object = objectNamed(scene, owner, target.object);
    const player = componentOfTarget(object, target);
    for (const key of ['animation' as const, ...DIRECTIONS.slice(0, SET_SIZES[state.directions])]) {
      if (state[key] === '' || !object) continue;
      const lacksAtlas = target.type === 'sprite' && !player?.values.atlas;
      const fault =
        !player || player.type?.name !== target.type || lacksAtlas
          ? `${object.id.slice(1)} has no ${lacksAtlas ? 'sprite with an atlas' : 'animator'} to play it. Add one, or choose another in Properties.`
          : faultOfName(scene, player, target.field, state[key]);
      if (fault) warn(`states[${i}].${key}`, `"${state.name}" cannot play "${state[key]}": ${fault}`);
    }
  }
  for (const [i, parameter] of parameters.entries()) {
    const { name, type, source, component } = parameter;
    const ids = objectNamed(scene, owner, parameter.object)?.components.map(({ id }) => id);
    if (source === 'property' && component !== '' && ids && !ids.includes(component))
      warn(
        `parameters[${i}].component`,
        `"${name}" reads #${component}, which does not exist.${didYouMean(component, ids) || ' Choose another component.'}`,
      );
    if (source !== 'action') continue;
    for (const key of type === 'direction' ? (['left', 'right', 'up', 'down'] as const) : (['action'] as const))
      if (parameter[key] !== '' && !actions.includes(parameter[key]))
        warn(
          `parameters[${i}].${key}`,
          `No binding has the action "${parameter[key]}".${didYouMean(parameter[key], actions) || ' Add one, or choose another.'}`,
        );
  }
  return findings;
}

/** Warns of animations, components and actions that a machine names and that do not exist. */
export function checkMachines(scene: ExpandedScene): Problem[] {
  // The instances of a prefab share its components, so a crowd of them is checked once.
  const known = new Map<readonly ResolvedComponent[], Problem[]>();
  const addresses = [...scene.withType(stateMachineType.name)];
  const actions = addresses.length > 0 ? actionsIn(scene.project) : [];
  return addresses.flatMap((address) => {
    const object = scene.get(address) as ResolvedObject;
    const place = { file: scene.path, object: object.id.slice(1) };
    const problems =
      known.get(object.components) ??
      object.components
        .filter(({ type }) => type?.name === stateMachineType.name)
        .flatMap((machine) =>
          findingsOf(scene, object, machine, actions).map((finding) => ({
            ...finding,
            ...place,
            component: machine.id,
          })),
        );
    known.set(object.components, problems);
    return problems.map((problem) => ({ ...problem, ...place }));
  });
}
