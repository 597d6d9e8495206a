import type { Affine, Pose } from '../base/math/affine';
import type { Entity } from './entity';
import type { Message } from './messages';

/** A component in a running world. All of it is plain data, so a snapshot holds it whole. */
export interface Component<Data extends object = object, State = unknown> {
  readonly entity: Entity;
  /** Counts the components that its world has ever had. */
  readonly serial: number;
  /** Unique among the components of its object. */
  readonly id: string;
  readonly type: string;
  /** Change it through `world.components.setEnabled`. False once the component is removed. */
  enabled: boolean;
  removed: boolean;
  /** The fields of its schema. After a write, call `world.components.touch`. */
  data: Data;
  /** Whatever else its feature keeps for it. */
  state: State;
  /** Its own transform under its object's, as parts and as a matrix. Both are absent while it is the identity. */
  pose: Pose | undefined;
  matrix: Affine | undefined;
  /** Components that run under its address, as a GUI's scripts do. See `Components.addGuest`. */
  guests?: Component[];
}

export const isComponent = (value: object): value is Component =>
  'serial' in value && 'entity' in value && 'removed' in value;

/** How a feature hears of the components of one type. A restored snapshot calls none of these. */
export interface ComponentObserver<Data extends object = object, State = unknown> {
  /** Called once every object that was spawned with it exists. Set `state` here. */
  added?(component: Component<Data, State>): void;
  /** Called after `added` has been called for everything that was spawned with it. Scripts begin here. */
  started?(component: Component<Data, State>): void;
  /** Its object and the object's other components are still there. */
  removed?(component: Component<Data, State>): void;
  /** Someone wrote to `data` or the pose, and called `touch`. */
  changed?(component: Component<Data, State>): void;
  enabledChanged?(component: Component<Data, State>): void;
  /** Disabled components get messages too. */
  message?(component: Component<Data, State>, message: Message): void;
}
