import type { Authoring } from '../../document/model/feature-schema';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import { extensionType, LOOK_FIELDS } from './types';
import typings from './typings.txt?raw';

export const authoring: Authoring = {
  typings,
  createExtensionType(declaration) {
    const taken = Object.keys(declaration.fields).find((name) =>
      Object.hasOwn({ ...LOOK_FIELDS, ...TRANSFORM_FIELDS }, name),
    );
    if (taken) throw new Error(`Every extension has its own "${taken}". Rename the field.`);
    return extensionType(declaration, 'This project');
  },
};
