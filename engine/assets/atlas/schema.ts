import type { Finding } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { framesOf } from './atlas';
import { ATLAS_SUFFIX, type AtlasData, atlasFields } from './format';

const MAX_FRAMES = 65_536;

const error = (field: string, message: string): Finding => ({ severity: 'error', field, message });

function validate(data: AtlasData): Finding[] {
  const cells = data.sheets.reduce((sum, { columns, rows }) => sum + columns * rows, 0);
  if (cells > MAX_FRAMES)
    return [error('sheets', `The sheets make ${cells} frames, over the limit of ${MAX_FRAMES}. Split the atlas.`)];
  const findings = new Map<string, Finding>();
  const add = (field: string, message: string): unknown =>
    findings.has(field) || findings.set(field, error(field, message));
  const names = new Set<string>();
  for (const { name, field } of framesOf(data)) {
    if (names.has(name)) add(field, `There is already a frame "${name}". Rename or remove one of the two.`);
    names.add(name);
  }
  for (const [i, { name, frames, durations }] of data.animations.entries()) {
    const at = `animations[${i}]`;
    if (name === '') add(`${at}.name`, 'An animation needs a name.');
    if (data.animations.findIndex((other) => other.name === name) < i)
      add(`${at}.name`, `There is already an animation "${name}". Choose another name.`);
    if (frames.length === 0) add(`${at}.frames`, `"${name}" has no frames. Add one, or remove the animation.`);
    if (durations.length > frames.length)
      add(
        `${at}.durations`,
        `"${name}" has ${durations.length} durations for ${frames.length} frames. Remove the last ones.`,
      );
    for (const [k, frame] of frames.entries()) {
      if (!names.has(frame))
        add(`${at}.frames[${k}]`, `The atlas has no frame "${frame}".${didYouMean(frame, names) || ' Choose one.'}`);
    }
  }
  return [...findings.values()];
}

export const schema: FeatureSchema = {
  name: 'atlas',
  components: [],
  files: [{ suffix: ATLAS_SUFFIX, label: 'Atlas', icon: 'images', fields: atlasFields, validate, template: {} }],
};
