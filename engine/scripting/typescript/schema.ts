import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

export const TYPESCRIPT_SUFFIX = '.ts';
/** What a game imports the engine as. */
export const LIBRARY_NAME = 'diorama';
/** The name by which compiled loops reach their guard. */
export const LOOP_GUARD = '__loops';
/** The names by which compiled code reaches `**` and async functions. */
export const POWERS = '__powers';
export const ASYNC = '__async';
/** The property of its `require` under which a module keeps its `Links`. */
export const LINKS = '__links';
/** In the text of a CommonJS module that does not ask for strict mode. */
export const SLOPPY_MARK = '"__sloppy";';

/** Whether an import can mean a file with this ending. */
export const isModulePath = (path: string): boolean => /\.(ts|[cm]?js|json)$/i.test(path);
export const isJsonPath = (path: string): boolean => /\.json$/i.test(path);

const TEMPLATE = `import { defineScript, go } from 'diorama';

export default defineScript({
  // These appear in Properties, where each object can have its own values.
  properties: {
    /** Degrees a second. */
    turnSpeed: 90,
  },

  update(self, dt) {
    go.set('.', 'euler.z', go.get('.', 'euler.z') + self.turnSpeed * dt);
  },
});
`;

const GUI_TEMPLATE = `import { defineScript } from 'diorama';

export default defineScript({
  // Each widget's message has the id of its node.
  onMessage(self, name, message) {
    if (name === 'button_pressed') console.log('Pressed', message.id);
    if (name === 'value_changed') console.log('Changed', message.id, message.value);
  },
});
`;

export const moduleType = defineComponentType({
  name: 'module',
  label: 'TypeScript module',
  doc: 'Runs a TypeScript file: its script on this object, and its systems in this scene.',
  icon: 'file-braces',
  category: 'Logic',
  fields: { file: field.asset([TYPESCRIPT_SUFFIX], { doc: 'The TypeScript file.' }) },
  file: { suffix: TYPESCRIPT_SUFFIX, template: TEMPLATE, guiTemplate: GUI_TEMPLATE },
  validate: ({ file }) =>
    file === '' ? [{ severity: 'error', field: 'file', message: 'A module needs a "file".' }] : [],
});

export const schema: FeatureSchema = {
  name: 'typescript',
  label: 'TypeScript',
  components: [moduleType],
  requires: ['stdlib', 'tween'],
};

/** Starts the comment that ends a compiled module, which holds its `ImportedNames` as JSON. */
export const IMPORTS_NOTE = '//# imports=';

/** By the name that a module gives it. The engine's exports are left out where they keep their names. */
export type ImportedNames = Record<string, [specifier: string, exported: string]>;
