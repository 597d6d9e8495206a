import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, type FieldOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { actionField } from '../../scripting/stdlib/input/action-names';

/** What steers a character while a field names no action. */
export const USUAL_TRIGGERS = {
  left: ['ArrowLeft', 'KeyA', 'GamepadLpadLeft', 'GamepadLstickLeft'],
  right: ['ArrowRight', 'KeyD', 'GamepadLpadRight', 'GamepadLstickRight'],
  up: ['ArrowUp', 'KeyW', 'GamepadLpadUp', 'GamepadLstickUp'],
  down: ['ArrowDown', 'KeyS', 'GamepadLpadDown', 'GamepadLstickDown'],
  jump: ['Space', 'GamepadRpadDown'],
};

export type Control = keyof typeof USUAL_TRIGGERS;

const action = (does: string, usual: string, section?: string): FieldOf<string> =>
  actionField(
    { doc: `The input action that ${does}. With none, ${usual} and a gamepad do.`, ...(section && { section }) },
    'Usual keys',
  );

const RATE = { min: 0, step: 10, pixelStep: 10, unit: 'px/s²' };
const SECONDS = { min: 0, step: 0.01, unit: 's' };

const movementFields = {
  speed: field.number(300, { doc: 'Its top speed.', min: 0, pixelStep: 1, unit: 'px/s' }),
  acceleration: field.number(3000, { doc: 'How fast it gets up to speed, or turns. 0 is at once.', ...RATE }),
  deceleration: field.number(3000, { doc: 'How fast it stops once let go. 0 is at once.', ...RATE }),
  flipsSprites: field.boolean(true, { doc: "Mirrors its object's sprites while it goes left." }),
};

const sideActions = {
  left: action('moves it left', 'the left arrow, A', 'Actions'),
  right: action('moves it right', 'the right arrow, D'),
};

const platformerFields = {
  ...movementFields,
  jumpHeight: field.number(120, {
    doc: 'How high it jumps while the action is held.',
    section: 'Jump',
    min: 0,
    pixelStep: 1,
  }),
  jumpCut: field.number(0.5, {
    doc: 'The share of its upward speed that it loses when the action is let go early. 0 makes all jumps alike.',
    min: 0,
    max: 1,
    step: 0.05,
  }),
  airJumps: field.number(0, { doc: 'Further jumps before it lands. 1 is a double jump.', integer: true, min: 0 }),
  airControl: field.number(0.7, {
    doc: 'The share of its acceleration and deceleration that it has in the air.',
    min: 0,
    max: 1,
    step: 0.05,
  }),
  coyoteTime: field.number(0.1, { doc: 'How long it can still jump after it has run off an edge.', ...SECONDS }),
  jumpBuffer: field.number(0.1, { doc: 'How long before it lands a press still counts.', ...SECONDS }),
  maxFallSpeed: field.number(1200, { doc: 'It falls no faster. 0 sets no limit.', min: 0, pixelStep: 1, unit: 'px/s' }),
  ...sideActions,
  jump: action('makes it jump', 'Space'),
  down: action('turns a jump into a drop through a one-way platform', 'the down arrow, S'),
};

const topDownFields = {
  ...movementFields,
  ...sideActions,
  up: action('moves it up', 'the up arrow, W'),
  down: action('moves it down', 'the down arrow, S'),
};

export type MovementData = DataOf<typeof movementFields>;
export type PlatformerData = DataOf<typeof platformerFields>;
export type TopDownData = DataOf<typeof topDownFields>;

export const platformerControlsType = defineComponentType({
  name: 'platformerControls',
  label: 'Platformer controls',
  doc: "Lets the player run and jump with its object's character mover.",
  icon: 'gamepad-2',
  category: 'Physics',
  fields: platformerFields,
  addedWith: [{ type: 'characterMover' }],
});

export const topDownControlsType = defineComponentType({
  name: 'topDownControls',
  label: 'Top-down controls',
  doc: "Lets the player walk in any direction with its object's character mover.",
  icon: 'move',
  category: 'Physics',
  fields: topDownFields,
  addedWith: [{ type: 'characterMover', mode: 'topDown' }],
});

export const schema: FeatureSchema = {
  name: 'controls',
  label: 'Character controls',
  components: [platformerControlsType, topDownControlsType],
  requires: ['input', 'physics'],
};
