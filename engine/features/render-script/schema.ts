import { MATERIAL_SUFFIX } from '../../assets/material/format';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';

export const RENDER_SCRIPT_SUFFIX = '.render.lua';
/** In pixels. */
export const MAX_TARGET_SIDE = 8192;

export const RENDER_SETTINGS = {
  renderScript: field.asset([RENDER_SCRIPT_SUFFIX], {
    doc: 'A Lua script that decides what is drawn, where and in which order. Without one, the default order is used.',
    section: 'Rendering',
  }),
  renderMaterials: field.list(
    field.record(
      {
        name: field.string('effect', { doc: 'What the render script calls it.' }),
        material: field.asset([MATERIAL_SUFFIX], { doc: 'The material.' }),
      },
      { doc: 'A material under a short name.' },
    ),
    {
      doc: 'Short names for render.enable_material, which also takes paths.',
      label: 'Named materials',
      itemLabel: 'Material',
      shownWhen: ({ renderScript }) => renderScript !== '',
    },
  ),
  renderTargets: field.list(
    field.record(
      {
        name: field.string('target', { doc: 'What the render script calls it.' }),
        size: field.vec2([256, 256], { doc: 'Its width and height, in pixels.', min: 1, max: MAX_TARGET_SIDE }),
        hasDepth: field.boolean(false, { doc: 'It has a depth and a stencil buffer.' }),
      },
      { doc: 'A render target that is there from the start.' },
    ),
    {
      doc: 'Render targets that the render script uses by name, in place of what render.render_target returns.',
      label: 'Named targets',
      itemLabel: 'Target',
      format: 2,
      shownWhen: ({ renderScript }) => renderScript !== '',
    },
  ),
};

export const schema: FeatureSchema = {
  name: 'render-script',
  components: [],
  settings: RENDER_SETTINGS,
  label: 'Render scripts',
  requires: ['stdlib'],
  // Any script may post to `@render:`.
  accompanies: ['stdlib'],
};
