import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import { moduleType } from '../schema';
import { type ResourceKey, type Schedule, type SystemDefinition, toScheduled } from './definitions';
import type { Host } from './host';
import { requireResource } from './parameters';
import { WorldAccess } from './world-access';

/** A system by its place in its file, which outlasts a reload; or itself, if it has no such place. */
type SystemReference = { path: string; index: number } | SystemDefinition;

interface Activation {
  /** The modules that this world runs, in the order that it met them. */
  paths: string[];
  /** What `setup` added. */
  added: { schedule: Schedule; system: SystemReference }[];
  /** Modules that have yet to set up, and then startup systems that have yet to run. */
  waiting: string[];
  startups: SystemReference[];
}

const ACTIVATION: ResourceType<Activation> = {
  name: 'modules',
  create: () => ({ paths: [], added: [], waiting: [], startups: [] }),
};

const referenceTo = (system: SystemDefinition): SystemReference =>
  system.index === undefined ? system : { path: system.path, index: system.index };

/** Runs the systems of the modules that a world uses. */
export class SystemRunner {
  private readonly host: Host;
  private readonly world: World;

  constructor(host: Host, world: World) {
    this.host = host;
    this.world = world;
  }

  /** The module sets up before anything next runs. */
  activate(path: string): void {
    const { paths, waiting } = this.world.resource(ACTIVATION);
    if (paths.includes(path)) return;
    paths.push(path);
    waiting.push(path);
  }

  /** Runs every `setup` and startup system that is due. A module that cannot load waits for a reload. */
  startUp(): void {
    const { host, world } = this;
    const activation = world.resource(ACTIVATION);
    for (const path of [...activation.waiting]) {
      const module = host.module(path);
      if (!module || !activation.waiting.includes(path)) continue;
      activation.waiting.splice(activation.waiting.indexOf(path), 1);
      for (const { schedule, system } of module.scheduled)
        if (schedule === 'startup') activation.startups.push(referenceTo(system));
      const { setup } = module.exports;
      if (typeof setup === 'function') host.call(path, { game: world.game, world }, setup, () => setup(this.app()));
    }
    for (let next = activation.startups.shift(); next; next = activation.startups.shift())
      this.runSystem(this.resolve(next));
  }

  /** A system that several modules schedule still runs once. */
  run(phase: Schedule): void {
    this.startUp();
    const { paths, added } = this.world.resource(ACTIVATION);
    const bySetup = added.map(({ schedule, system }) => ({ schedule, system: this.resolve(system) }));
    const byModules = paths
      .filter((path) => this.isSwitchedOn(path))
      .flatMap((path) => this.host.module(path)?.scheduled ?? []);
    // Being exported schedules a system only if `setup` gave it no place of its own.
    const scheduled = [
      ...byModules.filter(({ system }) => !bySetup.some((other) => other.system === system)),
      ...bySetup,
    ];
    for (const system of new Set(scheduled.filter(({ schedule }) => schedule === phase).map((each) => each.system)))
      this.runSystem(system);
  }

  /** Disabling every component that refers to a module pauses its systems. */
  private isSwitchedOn(path: string): boolean {
    let isAttached = false;
    for (const { data, enabled } of this.world.components.all(moduleType)) {
      if (data.file === path && enabled) return true;
      isAttached ||= data.file === path;
    }
    return !isAttached;
  }

  private resolve(reference: SystemReference): SystemDefinition | undefined {
    return 'run' in reference ? reference : this.host.module(reference.path)?.systems[reference.index];
  }

  private runSystem(system: SystemDefinition | undefined): void {
    const { world } = this;
    if (!system) return;
    this.host.call(system.path, { game: world.game, world }, system, () => {
      const values = system.parameters.map((parameter) => parameter.get(world));
      try {
        return system.run(...values);
      } finally {
        for (const [i, parameter] of system.parameters.entries()) parameter.finish?.(values[i] as never);
      }
    });
  }

  private app(): object {
    const { world } = this;
    const add = (schedule: Schedule, value: unknown): object => {
      const system = referenceTo(toScheduled(schedule, value).system);
      world.resource(ACTIVATION).added.push({ schedule, system });
      if (schedule === 'startup') world.resource(ACTIVATION).startups.push(system);
      return app;
    };
    const app = {
      world: new WorldAccess(world),
      addSystem: (system: unknown) => add('update', system),
      addStartupSystem: (system: unknown) => add('startup', system),
      addSystemToSchedule: add,
      getResource: (resource: ResourceKey) => requireResource(resource).get(world),
    };
    return app;
  }
}
