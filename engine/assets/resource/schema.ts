import type { FeatureSchema } from '../../document/model/feature-schema';
import { BUFFER_SUFFIX, bufferFields, checkBuffer } from './format';

const TRIANGLE = {
  streams: [
    { name: 'position', data: [-100, -80, 0, 100, -80, 0, 0, 100, 0] },
    { name: 'color', count: 4, data: [1, 0.35, 0.4, 1, 1, 0.8, 0.3, 1, 0.35, 0.5, 1, 1] },
  ],
};

export const schema: FeatureSchema = {
  name: 'resource',
  carriedWhenNamed: ['buffer', 'resource'],
  carriedWhenWritten: /\bsys\.load_buffer/,
  readingCalls: ['resource.load', 'sys.load_buffer', 'sys.load_buffer_async'],
  components: [],
  files: [
    {
      suffix: BUFFER_SUFFIX,
      label: 'Vertex buffer',
      icon: 'table',
      fields: bufferFields,
      validate: checkBuffer,
      template: TRIANGLE,
    },
  ],
};
