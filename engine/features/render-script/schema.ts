import { MATERIAL_SUFFIX } from '../../assets/material/format';
import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';

export const RENDER_SCRIPT_SUFFIX = '.render.lua';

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
