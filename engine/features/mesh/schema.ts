import { checkConstants, MATERIAL_FIELDS } from '../../assets/material/component';
import { BUFFER_SUFFIX, readBuffer } from '../../assets/resource/format';
import type { JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { type DataOf, field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';

const fields = {
  vertices: field.asset([BUFFER_SUFFIX], { doc: 'The buffer to draw. A script can change it, or give another.' }),
  primitive: field.choice('triangles', ['triangles', 'triangleStrip', 'lines'], {
    doc: 'How the vertices are joined, in their order.',
  }),
  positionStream: field.string('position', { doc: 'The stream that has the positions.' }),
  normalStream: field.string('normal', { doc: 'The stream that has the normals. Without one, each face is flat.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The picture, placed by the stream texcoord0.' }),
  tint: field.color([1, 1, 1, 1], { doc: 'Multiplies its colours.' }),
  doubleSided: field.boolean(true, {
    doc: 'Draws both sides of each triangle. While it is off, only triangles whose vertices run counter-clockwise are drawn.',
  }),
  blendMode: field.choice('alpha', ['alpha', 'add', 'multiply', 'screen'], {
    doc: 'How its colours mix with what is behind it. Add brightens, as for a glow, and multiply darkens.',
  }),
  ...MATERIAL_FIELDS,
};

export type MeshData = DataOf<typeof fields>;

function checkPositions(
  { vertices, positionStream }: MeshData,
  read: (path: string) => JsonObject | undefined,
): Finding[] {
  const values = vertices === '' ? undefined : read(vertices);
  const names = values ? readBuffer(values).streams.map(({ name }) => name) : [];
  if (names.length === 0 || names.includes(positionStream)) return [];
  const advice = didYouMean(positionStream, names) || ` It has ${names.join(', ')}.`;
  return [
    { severity: 'error', field: 'positionStream', message: `${vertices} has no stream "${positionStream}".${advice}` },
  ];
}

export const meshType = defineComponentType({
  name: 'mesh',
  label: 'Mesh',
  doc: 'Draws triangles or lines from a buffer, which scripts can build and change.',
  icon: 'triangle',
  category: 'Visuals',
  hasTransform: true,
  fields,
  validateLinks: (data, read) => [...checkPositions(data, read), ...checkConstants(data, read)],
});

export const schema: FeatureSchema = { name: 'mesh', components: [meshType], requires: ['resource', 'material'] };
