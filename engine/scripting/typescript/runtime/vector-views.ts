import { type Entity, indexOf } from '../../../world/entity';
import type { Transforms } from '../../../world/transforms';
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

/** Each accessor is written out, so that the compiler copies all that a game's loop uses into it. That halves its time. */
export class PositionView extends VectorView {
  readonly #transforms: Transforms;
  readonly #index: number;
  readonly #entity: Entity;
  readonly #world: World;

  constructor(world: World, entity: Entity) {
    super();
    this.#transforms = world.transforms;
    this.#index = indexOf(entity);
    this.#entity = entity;
    this.#world = world;
  }

  protected get part(): string {
    return 'position';
  }
  get x(): number {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity) this.#refuse(0, 0);
    return transforms.positions[index * 3];
  }
  set x(value: number) {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity || !Number.isFinite(value)) this.#refuse(0, value);
    transforms.positions[index * 3] = value;
    transforms.markShifted(index);
  }
  get y(): number {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity) this.#refuse(1, 0);
    return transforms.positions[index * 3 + 1];
  }
  set y(value: number) {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity || !Number.isFinite(value)) this.#refuse(1, value);
    transforms.positions[index * 3 + 1] = value;
    transforms.markShifted(index);
  }
  get z(): number {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity) this.#refuse(2, 0);
    return transforms.positions[index * 3 + 2];
  }
  set z(value: number) {
    const transforms = this.#transforms;
    const index = this.#index;
    if (transforms.entities[index] !== this.#entity || !Number.isFinite(value)) this.#refuse(2, value);
    transforms.positions[index * 3 + 2] = value;
    transforms.markShifted(index);
  }
  get w(): undefined {
    return undefined;
  }
  set w(_: number) {}

  #refuse(axis: number, value: number): void {
    this.#world.requireAlive(this.#entity);
    requireFinite(`position.${AXES[axis]}`, value);
  }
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
