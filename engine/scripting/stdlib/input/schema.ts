import type { Json } from '../../../base/json';
import type { Finding } from '../../../base/problem';
import { didYouMean } from '../../../base/suggest';
import type { FeatureSchema } from '../../../document/model/feature-schema';
import { field } from '../../../document/schema/fields';
import { type Binding, TRIGGERS } from './triggers';

export const BINDINGS_SUFFIX = '.bindings.json';

function triggerFault(value: Json): string | undefined {
  if (typeof value === 'string' && TRIGGERS.includes(value)) return undefined;
  const guess = didYouMean(String(value), TRIGGERS).replace(/^ D(.*)\?$/, ' (d$1?)');
  return `must be a key such as "KeyW", or a trigger such as "MouseLeft" or "GamepadStart", not ${JSON.stringify(value).slice(0, 40)}${guess}`;
}

export const BINDINGS_FIELDS = {
  bindings: field.list(
    field.record(
      {
        trigger: field.custom('Space', {
          doc: 'The key, button or other input. Keys go by position, whatever the layout.',
          widget: 'trigger',
          fault: triggerFault,
        }),
        action: field.string('action', { doc: 'The name that scripts hear. Several triggers may share one.' }),
      },
      { doc: 'One input, and the action that it gives.' },
    ),
    { doc: 'Scripts hear only the inputs that are listed here.', itemLabel: 'Binding' },
  ),
};

export const INPUT_SETTINGS = {
  inputBindings: field.asset([BINDINGS_SUFFIX], {
    doc: 'Names the actions that scripts hear. Without a file, every input has a built-in name such as key_space.',
    section: 'Input',
  }),
  repeatDelay: field.number(0.5, {
    doc: 'How long an action is held before it repeats.',
    min: 0,
    step: 0.01,
    unit: 's',
  }),
  repeatInterval: field.number(0.2, { doc: 'How often it repeats from then on.', min: 0, step: 0.01, unit: 's' }),
};

function validate({ bindings }: { bindings: Binding[] }): Finding[] {
  return bindings.flatMap(({ action }, i): Finding[] =>
    action === ''
      ? [{ severity: 'error', field: `bindings[${i}].action`, message: `bindings[${i}].action is empty. Name it.` }]
      : [],
  );
}

export const schema: FeatureSchema = {
  name: 'input',
  components: [],
  requires: ['stdlib'],
  files: [
    {
      suffix: BINDINGS_SUFFIX,
      label: 'Input bindings',
      icon: 'gamepad-2',
      fields: BINDINGS_FIELDS,
      validate,
    },
  ],
  settings: INPUT_SETTINGS,
};
