import type { Authoring } from '../../../document/model/feature-schema';
import { ACTION_NAMES } from './action-names';
import { schema } from './schema';

/** A file replaces all default bindings, so a new one serves every device, and on-screen controls through the gamepad's. */
const STARTERS = {
  left: ['ArrowLeft', 'KeyA', 'GamepadLstickLeft', 'GamepadLpadLeft'],
  right: ['ArrowRight', 'KeyD', 'GamepadLstickRight', 'GamepadLpadRight'],
  up: ['ArrowUp', 'KeyW', 'GamepadLstickUp', 'GamepadLpadUp'],
  down: ['ArrowDown', 'KeyS', 'GamepadLstickDown', 'GamepadLpadDown'],
  jump: ['Space', 'GamepadRpadDown'],
  fire: ['KeyX', 'GamepadRpadLeft'],
  touch: ['MouseLeft'],
};
const template = {
  bindings: Object.entries(STARTERS).flatMap(([action, triggers]) => triggers.map((trigger) => ({ trigger, action }))),
};

export const authoring: Authoring = {
  files: schema.files?.map((type) => ({ ...type, template, names: [ACTION_NAMES] })),
};
