import { isJsonObject, type JsonObject } from '../../base/json';
import { namesInList, secondArgumentOf } from '../../document/schema/field-walk';
import {
  type DataOf,
  type FieldOf,
  type FieldTarget,
  field,
  type NameSet,
  wordsOf,
} from '../../document/schema/fields';
import { ACTION_NAMES } from '../../scripting/stdlib/input/action-names';
import { DIRECTIONS, type Direction, SET_SIZES } from './directions';

export const STATE_NAMES: NameSet = {
  namesIn: ({ states }): Map<string, string> => namesInList(machineFields.states, states, 'name'),
  isNameAfter: secondArgumentOf('statemachine\\.set_?state'),
};

export const PARAMETER_NAMES: NameSet = {
  namesIn: ({ parameters }): Map<string, string> => namesInList(machineFields.parameters, parameters, 'name'),
  isNameAfter: secondArgumentOf('statemachine\\.(?:set|get|trigger)'),
};

const stateName = (doc: string, label?: string): FieldOf<string> =>
  field.string('', { doc, label, widget: 'machineState', refersTo: { names: STATE_NAMES, in: 'self' } });

const parameterName = (doc: string, more: Partial<FieldOf<string>> = {}): FieldOf<string> =>
  field.string('', { ...more, doc, widget: 'machineParameter', refersTo: { names: PARAMETER_NAMES, in: 'self' } });

const MOTION_SOURCES = ['speed', 'velocityX', 'velocityY', 'heading'] as const;
const hasSource =
  (...sources: string[]) =>
  ({ source }: JsonObject): boolean =>
    sources.includes(String(source));

const actionName = (doc: string, isOfDirection: boolean): FieldOf<string> =>
  field.string('', {
    doc,
    widget: 'machineAction',
    refersTo: { names: ACTION_NAMES, in: 'project' },
    shownWhen: ({ source, type }) => source === 'action' && (type === 'direction') === isOfDirection,
  });

export const parameterFields = {
  name: field.string('parameter', { doc: 'What conditions and scripts call it.' }),
  type: field.choice('number', ['number', 'boolean', 'trigger', 'direction'], {
    doc: 'A trigger is on for a moment. A direction is in degrees, and keeps its last value while its source points nowhere.',
  }),
  source: field.choice('script', ['script', ...MOTION_SOURCES, 'property', 'action', 'message'], {
    doc: "Where its value comes from: a script, an object's movement, a component's property, the input, or a message.",
  }),
  value: field.number(0, {
    doc: 'What it starts as. For a direction, 0 is right and 90 is up.',
    shownWhen: ({ type, source }) => type === 'direction' || (type === 'number' && source === 'script'),
  }),
  isOn: field.boolean(false, {
    doc: 'Whether it starts true.',
    label: 'On',
    shownWhen: ({ type, source }) => type === 'boolean' && source === 'script',
  }),
  object: field.object({
    doc: "The object that it reads. With none, the state machine's own.",
    shownWhen: hasSource(...MOTION_SOURCES, 'property'),
  }),
  component: field.string('', {
    doc: 'The id of the component that has the property. With none, the object itself.',
    widget: 'machineComponent',
    componentOf: 'object',
    shownWhen: hasSource('property'),
  }),
  property: field.string('', {
    doc: 'As go.get takes it, such as grounded or linear_velocity.y.',
    widget: 'machineProperty',
    shownWhen: hasSource('property'),
  }),
  action: actionName('The input action. A trigger fires as it is pressed.', false),
  left: actionName('The input action that points left.', true),
  right: actionName('The input action that points right.', true),
  up: actionName('The input action that points up.', true),
  down: actionName('The input action that points down.', true),
  message: field.string('', {
    doc: 'The name of a message to its object, such as trigger_response, or of an animation event.',
    shownWhen: hasSource('message'),
  }),
};

const conditionFields = {
  parameter: parameterName('The parameter that it tests.'),
  is: field.choice('true', ['true', 'false', 'above', 'below', 'atLeast', 'atMost', 'equal', 'notEqual', 'facing'], {
    doc: 'A number is true unless it is 0. Facing holds for a direction within 45 degrees of the value.',
  }),
  value: field.number(0, { doc: 'What it is compared with.', shownWhen: ({ is }) => is !== 'true' && is !== 'false' }),
};

export const transitionFields = {
  to: stateName('The state that it leads to.'),
  atEnd: field.boolean(false, { doc: 'Waits until the animation ends, or until a loop comes round.' }),
  after: field.number(0, { doc: 'Waits until the state has lasted this long.', min: 0, step: 0.01, unit: 's' }),
  conditions: field.list(field.record(conditionFields, { doc: 'A test of one parameter.' }), {
    doc: 'All of these must hold.',
    itemLabel: 'Condition',
  }),
};

const transitions = field.list(field.record(transitionFields, { doc: 'A way to another state.' }), {
  doc: 'The ways out to other states. The first whose conditions hold is taken.',
  itemLabel: 'Transition',
  shownWhen: () => false,
});

/** The field of the sprite or the animator that a state's animations are names for. */
export function playerTarget({ plays }: JsonObject, values: JsonObject): FieldTarget {
  const type = plays === 'clip' ? 'animator' : 'sprite';
  const { object = '', component = '' } = isJsonObject(values[type]) ? values[type] : {};
  return { object: String(object), component: String(component), type, field: plays === 'clip' ? 'clip' : 'animation' };
}

const animationName = (doc: string, shownWhen?: (state: JsonObject) => boolean): FieldOf<string> =>
  field.string('', { doc, widget: 'machineAnimation', standsFor: { target: playerTarget }, shownWhen });

const directionFields = Object.fromEntries(
  DIRECTIONS.map((direction, i) => [
    direction,
    animationName(
      'What it plays in this direction. Left empty, the other side is mirrored, or else the nearest direction plays.',
      ({ directions }) => i < SET_SIZES[directions as keyof typeof SET_SIZES],
    ),
  ]),
) as Record<Direction, FieldOf<string>>;

const hasDirections = ({ directions }: JsonObject): boolean => directions !== 'one';

export const stateFields = {
  name: field.string('state', { doc: 'What transitions and scripts call it.' }),
  plays: field.choice('flipbook', ['flipbook', 'clip'], {
    doc: 'An animation of the sprite, or a clip of the animator.',
  }),
  animation: animationName('What it plays. In a direction set, it faces right unless a side has its own.'),
  directions: field.choice('one', ['one', 'two', 'four', 'eight'], { doc: 'How many ways it can face.' }),
  ...directionFields,
  mirror: field.boolean(true, {
    doc: "A side with no animation plays the other side's, with the sprite flipped.",
    shownWhen: hasDirections,
  }),
  facing: parameterName(
    'The direction parameter that chooses its animation. Left empty, it is the first such parameter.',
    { shownWhen: hasDirections },
  ),
  speed: field.number(1, { doc: 'Multiplies the speed of its animation.', min: 0, step: 0.05 }),
  speedBy: parameterName('A number parameter that also multiplies the speed of its animation.'),
  position: field.vec2([0, 0], { doc: 'Its place in the graph.', shownWhen: () => false }),
  transitions,
};

const player = (type: string, doc: string): FieldOf<{ object: number; component: string }> =>
  field.record(
    {
      object: field.object({
        doc: `The object that has the ${type}. With none, the state machine's own.`,
        label: 'Other object',
        section: wordsOf(type),
      }),
      component: field.string('', {
        doc: `The id of the ${type}. Left empty, it is the object's first.`,
        widget: 'machineComponent',
        componentOf: 'object',
      }),
    },
    { doc },
  );

export const machineFields = {
  start: stateName('The state that it starts in. Left empty, it is the first.', 'Starts in'),
  parameters: field.list(field.record(parameterFields, { doc: 'A value that transitions test.' }), {
    doc: 'Named values, such as a speed, that transitions test and that choose directions.',
    itemLabel: 'Parameter',
    inFile: true,
  }),
  sprite: player('sprite', 'The sprite that plays flipbooks and is mirrored.'),
  animator: player('animator', 'The animator that plays clips.'),
  states: field.list(field.record(stateFields, { doc: 'An animation, and the ways on from it.' }), {
    doc: 'The machine is in one of these states at a time. The State Machine panel edits them.',
    itemLabel: 'State',
    inFile: true,
    shownWhen: () => false,
  }),
  anyState: field.record(
    { position: field.vec2([0, -80], { doc: 'Its place in the graph.' }), transitions },
    { doc: "Transitions from every state. They come before a state's own.", inFile: true, shownWhen: () => false },
  ),
};

export type MachineData = DataOf<typeof machineFields>;
export type Parameter = MachineData['parameters'][number];
export type State = MachineData['states'][number];
export type Transition = State['transitions'][number];
/** With every default filled in, and with objects by their ids. */
export type StoredMachine = Omit<MachineData, 'parameters' | 'sprite' | 'animator'> & {
  parameters: (Omit<Parameter, 'object'> & { object: string })[];
};
export type Condition = Transition['conditions'][number];

export const readsMotion = ({ source }: Parameter): boolean => MOTION_SOURCES.some((each) => each === source);
