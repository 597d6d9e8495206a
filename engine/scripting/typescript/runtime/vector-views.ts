import { type Entity, indexOf } from '../../../world/entity';
import type { World } from '../../../world/world';
import { numbersOf } from '../../api/values';

const AXES = ['x', 'y', 'z', 'w'] as const;

export function requireFinite(name: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw new Error(`${name} must be a finite number, not ${String(value)}.`);
}

/** A part of a transform that reads and writes the world's own columns. */
abstract class VectorView {
  abstract x: number;
  abstract y: number;
  abstract z: number;
  abstract w: number | undefined;
  protected abstract get part(): string;

  /** A plain copy. */
  clone(): Record<string, number | undefined> {
    const { x, y, z, w } = this;
    return w === undefined ? { x, y, z } : { x, y, z, w };
  }

  toJSON(): object {
    return this.clone();
  }

  /** Parts that the value leaves out stay as they are. */
  assign(value: unknown): void {
    const numbers = numbersOf(value);
    if (!numbers) throw new Error(`${this.part} must be like { x, y, z }.`);
    if (numbers.length > 0) this.x = numbers[0];
    if (numbers.length > 1) this.y = numbers[1];
    if (numbers.length > 2) this.z = numbers[2];
    if (numbers.length > 3) this.w = numbers[3];
  }
}

function refuse(world: World, entity: Entity, axis: number, value: number): void {
  world.requireAlive(entity);
  requireFinite(`position.${AXES[axis]}`, value);
}

function coordinate(world: World, entity: Entity, axis: number): number {
  const { objects } = world.state;
  const index = indexOf(entity);
  if (objects.entities[index] !== entity) world.requireAlive(entity);
  return objects.positions[index * 3 + axis];
}

function setCoordinate(world: World, entity: Entity, axis: number, value: number): void {
  const { objects } = world.state;
  const index = indexOf(entity);
  if (objects.entities[index] !== entity || !Number.isFinite(value)) refuse(world, entity, axis, value);
  objects.positions[index * 3 + axis] = value;
  world.transforms.markShifted(index);
}

/** It has code of its own, short enough that the compiler copies all of it into a game's loop. */
export class PositionView extends VectorView {
  readonly #world: World;
  readonly #entity: Entity;

  constructor(world: World, entity: Entity) {
    super();
    this.#world = world;
    this.#entity = entity;
  }

  protected get part(): string {
    return 'position';
  }
  get x(): number {
    return coordinate(this.#world, this.#entity, 0);
  }
  set x(value: number) {
    setCoordinate(this.#world, this.#entity, 0, value);
  }
  get y(): number {
    return coordinate(this.#world, this.#entity, 1);
  }
  set y(value: number) {
    setCoordinate(this.#world, this.#entity, 1, value);
  }
  get z(): number {
    return coordinate(this.#world, this.#entity, 2);
  }
  set z(value: number) {
    setCoordinate(this.#world, this.#entity, 2, value);
  }
  get w(): undefined {
    return undefined;
  }
  set w(_: number) {}
}

/** A rotation or a scale. */
export class AxesView extends VectorView {
  readonly #world: World;
  readonly #entity: Entity;
  readonly #isRotation: boolean;

  constructor(world: World, entity: Entity, part: 'rotation' | 'scale') {
    super();
    this.#world = world;
    this.#entity = entity;
    this.#isRotation = part === 'rotation';
  }

  protected get part(): string {
    return this.#isRotation ? 'rotation' : 'scale';
  }
  get x(): number {
    return this.#column()[this.#start()];
  }
  set x(value: number) {
    this.#write(0, value);
  }
  get y(): number {
    return this.#column()[this.#start() + 1];
  }
  set y(value: number) {
    this.#write(1, value);
  }
  get z(): number {
    return this.#column()[this.#start() + 2];
  }
  set z(value: number) {
    this.#write(2, value);
  }
  get w(): number | undefined {
    return this.#isRotation ? this.#column()[this.#start() + 3] : undefined;
  }
  set w(value: number) {
    if (this.#isRotation) this.#write(3, value);
  }

  #column(): Float64Array {
    this.#world.requireAlive(this.#entity);
    const { objects } = this.#world.state;
    return this.#isRotation ? objects.rotations : objects.scales;
  }

  #start(): number {
    return indexOf(this.#entity) * (this.#isRotation ? 4 : 3);
  }

  #write(axis: number, value: number): void {
    const column = this.#column();
    if (!Number.isFinite(value)) requireFinite(`${this.part}.${AXES[axis]}`, value);
    column[this.#start() + axis] = value;
    this.#world.transforms.markMoved(indexOf(this.#entity));
  }
}
