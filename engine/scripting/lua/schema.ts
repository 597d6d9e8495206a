import type { FeatureSchema } from '../../document/model/feature-schema';
import { field } from '../../document/schema/fields';
import { defineComponentType } from '../../document/schema/schema';
import { analyzeLua } from './analysis';
import guiTemplate from './library/gui-template.lua?raw';
import template from './library/template.lua?raw';

export const LUA_SUFFIX = '.lua';

export const LUA_SETTINGS = {
  luaGlobals: field.list(
    field.record(
      {
        name: field.string('module', { doc: 'The global that scripts use.' }),
        file: field.asset([LUA_SUFFIX], { doc: 'What it returns is the value.' }),
      },
      { doc: 'One global.' },
    ),
    {
      doc: 'Lua files that run before any script, and that every script can use without require.',
      label: 'Lua globals',
      itemLabel: 'Global',
      section: 'Lua',
      format: 2,
    },
  ),
};

export const scriptType = defineComponentType({
  name: 'script',
  label: 'Lua script',
  doc: 'Gives its object behaviour, written in Lua.',
  icon: 'file-code',
  category: 'Logic',
  isTracked: true,
  fields: { file: field.asset([LUA_SUFFIX], { doc: 'The Lua file.' }) },
  file: { suffix: LUA_SUFFIX, template, guiTemplate, analyze: analyzeLua },
  validate: ({ file }) =>
    file === '' ? [{ severity: 'error', field: 'file', message: 'A script needs a "file" that ends in .lua.' }] : [],
});

export const schema: FeatureSchema = {
  name: 'lua',
  components: [scriptType],
  settings: LUA_SETTINGS,
  requires: ['stdlib'],
};
