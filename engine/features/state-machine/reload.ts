import { type JsonObject, jsonEqual, own } from '../../base/json';
import { NO_ENTITY } from '../../world/entity';
import type { BundleChanges } from '../../world/feature';
import type { Game } from '../../world/game';
import { dataOfSpec } from '../../world/instantiate';
import type { MachineData } from './fields';
import type { Machine } from './machine';
import { stateMachineType } from './schema';

/** The graph, which names no objects, so that it is equal in a file and in every machine that was made from that. */
const graphOf = ({ start, states, anyState, parameters }: MachineData): JsonObject =>
  ({ start, states, anyState, parameters: parameters.map(({ object: _, ...rest }) => rest) }) as unknown as JsonObject;

/** Gives an edited graph to the running machines that had the old one. Each stays in its state, if that still exists. */
export function reloadMachines(game: Game, { previous }: BundleChanges): void {
  const running = game.worlds.flatMap((world) =>
    (world.components.all(stateMachineType) as Machine[]).map((machine) => ({ world, machine })),
  );
  if (running.length === 0 || previous.scenes === game.bundle.scenes) return;
  for (const [path, scene] of Object.entries(game.bundle.scenes)) {
    const before = own(previous.scenes, path);
    for (const { id, components } of before && before.objects !== scene.objects ? scene.objects : []) {
      for (const spec of components.filter(({ type }) => type === stateMachineType.name)) {
        const old = before?.objects.find((each) => each.id === id)?.components.find((each) => each.id === spec.id);
        if (old?.type !== spec.type || jsonEqual(old.values, spec.values)) continue;
        const oldGraph = graphOf(dataOfSpec(game, old, () => NO_ENTITY) as MachineData);
        for (const { world, machine } of running) {
          const liveId = world.idOf(machine.entity);
          // What was spawned from a prefab has an id of its own, and is known only by its graph.
          const home = own(previous.scenes, world.options.path)?.objects.some((each) => each.id === liveId);
          const isMeant = home ? path === world.options.path && liveId === id : path !== world.options.path;
          if (!isMeant || machine.id !== spec.id || !jsonEqual(graphOf(machine.data), oldGraph)) continue;
          const prefix = liveId.endsWith(id) ? liveId.slice(0, -id.length) : undefined;
          machine.data = dataOfSpec(game, spec, (each) =>
            prefix === undefined ? NO_ENTITY : world.find(prefix + each),
          ) as MachineData;
          world.components.touch(machine);
        }
      }
    }
  }
}
