import { describe, expect, it } from 'vitest';
import { FEATURES } from '../../catalog/catalog';
import { SCRIPT_APIS } from '../../catalog/script-apis';
import { printed, scripted, startLua } from '../../testing/lua';
import { startGame } from '../../testing/projects';

const startTypeScript = (source) => startGame([scripted('hero', '/hero.ts')], { '/hero.ts': source });
const carried = ({ game }) => game.bundle.features;

const modules = FEATURES.flatMap(({ name, carriedWhenNamed = [], scriptModules }) =>
  carriedWhenNamed.filter((word) => scriptModules.includes(word)).map((module) => [module, name]),
);

describe.each(modules)('naming %s carries %s', (module, feature) => {
  it('in Lua, however it is used', async () => {
    expect(carried(await startLua(`local alias = ${module}`))).toContain(feature);
    expect(carried(await startLua(`local ${module} = ${module} -- the usual shorthand`))).toContain(feature);
  });

  it('in TypeScript', async () => {
    expect(
      carried(await startTypeScript(`import { ${module} as it } from 'diorama'; console.log(typeof it);`)),
    ).toContain(feature);
  });

  it('but not as a local or a key', async () => {
    const source = `local function f(${module}) return ${module}.x end local t = { ${module} = 1 } print(t.${module})`;
    expect(carried(await startLua(source))).not.toContain(feature);
  });
});

it('leaves no module out: each belongs to a component type, comes with every script, or is carried when named', async () => {
  const always = carried(await startLua(''));
  const unreachable = SCRIPT_APIS.flatMap(({ feature, modules }) => {
    const { components, carriedWhenNamed = [] } = FEATURES.find(({ name }) => name === feature);
    const isCarried = components.length > 0 || always.includes(feature);
    const callable = modules.filter(({ functions }) => Object.keys(functions).length > 0);
    return callable.map(({ name }) => name).filter((name) => !isCarried && !carriedWhenNamed.includes(name));
  });
  expect(unreachable).toEqual([]);
});

it('lets both languages call zlib, and camera with no camera in the scene', async () => {
  expect(await printed('local z = zlib print(z.inflate(z.deflate("lua")), #camera.get_cameras())')).toEqual(['lua 0']);
  const { log, problems } = await startTypeScript(`import { camera, defineScript, zlib } from 'diorama';
    export default defineScript({ init() { console.log(zlib.inflate(zlib.deflate('ts')), camera.getCameras().length); } });`);
  expect({ log, problems }).toEqual({ log: ['ts 0'], problems: [] });
});

it('runs none of a script while it finds out', async () => {
  const { index } = await startLua('local z = zlib', { files: { '/stuck.lua': 'local z = zlib while true do end' } });
  expect(index.problems()).toEqual([]);
});
