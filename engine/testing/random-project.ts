// Seeded projects in which everything refers to something. What a reference is comes from the schemas alone.

import { encode } from 'fast-png';
import { createRandom, nextFloat } from '../base/math/random';
import { isScenePath } from '../base/paths';
import { createRegistry } from '../catalog/catalog';
import { formatFile } from '../document/io/project-file';
import { fileSuffixOf, Registry } from '../document/model/registry';
import { Project } from '../document/project';
import { ProjectIndex } from '../document/project-index';
import { holdsField, namesInList } from '../document/schema/field-walk';
import { field } from '../document/schema/fields';
import { defineComponentType } from '../document/schema/schema';
import { bytesOf, MAIN } from './projects';

export function createDice(seed: number) {
  const state = createRandom(seed);
  const below = (count: number) => Math.floor(nextFloat(state) * count);
  let names = 0;
  return {
    below,
    pick: <T>(items: Iterable<T>): T | undefined => {
      const list = [...items];
      return list[below(list.length)];
    },
    some: <T>(least: number, most: number, make: (i: number) => T): T[] =>
      Array.from({ length: least + below(most - least + 1) }, (_, i) => make(i)),
    freshName: () => `n${++names}x`,
  };
}

/** Kinds of reference that the engine has never heard of. */
const ROUTE_NAMES = { namesIn: ({ routes }) => namesInList(patrol.fields.routes, routes, 'title') };
const stop = {
  at: field.object({ doc: '' }),
  ring: field.string('', { doc: '', componentOf: 'at' }),
  tell: field.string('', { doc: '', scriptType: 'url' }),
};
const route = {
  title: field.string('', { doc: '' }),
  stops: field.list(field.record(stop, { doc: '' }), { doc: '', itemLabel: '' }),
};
const patrol = defineComponentType({
  name: 'patrol',
  label: 'Patrol',
  doc: '',
  icon: 'box',
  category: 'Logic',
  names: [ROUTE_NAMES],
  fields: {
    routes: field.list(field.record(route, { doc: '' }), { doc: '', itemLabel: '' }),
    first: field.string('', { doc: '', refersTo: { names: ROUTE_NAMES, in: 'self' } }),
    guards: field.list(field.object({ doc: '' }), { doc: '', itemLabel: '' }),
    badge: field.asset(['.png'], { doc: '' }),
  },
});

export const registry = new Registry([...createRegistry().features, { name: 'patrol', components: [patrol] }]);

export const namesAnObject = (each) => each.kind === 'object' || !!each.objectId || each.scriptType === 'url';
const isReference = (each) => each.kind === 'asset' || namesAnObject(each) || !!each.refersTo || !!each.componentOf;
const takesPart = ({ fields = {}, names }) =>
  !!names || Object.values(fields).some((each) => holdsField(each, isReference));
const isCode = (type) => typeof type.file?.template === 'string' || type.file?.suffix === '.scene.json';

export const componentTypes = registry.componentTypes.filter((type) => takesPart(type) && !isCode(type));
export const fileTypes = registry.fileTypes.filter(
  (type) =>
    type.fields &&
    takesPart(type) &&
    !isScenePath(type.suffix) &&
    componentTypes.every((each) => each.file || fileSuffixOf(each) !== type.suffix),
);

/** Instances may move a leaf. It never has children, which would then depend on where they hang. */
export const isLeaf = ({ values }) => values.scale?.[2] === 2;

export const dataAt = (project, path) => project.files.get(path)?.values ?? {};

/** The names that a reference may choose from, each under a key that no rename changes. */
export function namesFor({ names, in: source }, { project, scene, values }): Map<string, string> {
  if (source !== 'scene') return names.namesIn(source === 'self' ? values : dataAt(project, values[source.fileField]));
  const definers = [...(scene?.descendants() ?? [])].flatMap((object) =>
    object.components.filter(({ type }) => type.names?.includes(names)).map((each) => names.namesIn(each.values)),
  );
  // Objects change their order, so only a name's place within its component is constant.
  return new Map(definers.flatMap((defined, i) => [...defined].map(([place, name]) => [`${place} ${i}`, name])));
}

/** Random values, made in two passes: all names are defined first, and then referred to. */
function randomValues(dice, type, setting) {
  const { project, owner, sceneOf } = setting;
  const define = (each, name) => {
    if (each.kind === 'record') return defineAll(each.fields);
    if (each.kind === 'list')
      return dice.some(1, 2, () => define(each.item, name)).filter((item) => item !== undefined);
    if (each.kind === 'asset')
      return dice.pick(
        [...project.files.keys()].filter(
          (path) => each.accepts.some((end) => path.endsWith(end)) && !/scene|prefab/.test(path),
        ),
      );
    if (isReference(each)) return '';
    if (each.kind === 'string' && ['name', 'id', 'title', 'layers'].includes(name))
      return dice.below(4) > 0 || each.default ? dice.freshName() : undefined;
    if (name === 'value') return [dice.below(99), dice.below(99), 0];
    return name === 'field' ? 'position' : undefined;
  };
  const defineAll = (fields) =>
    Object.fromEntries(
      Object.entries(fields)
        .map(([name, each]) => [
          name,
          name === 'keys' || type.names || holdsField(each, isReference) || fields !== type.fields
            ? define(each, name)
            : undefined,
        ])
        .filter(
          ([name, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0) && name !== 'log',
        ),
    );
  const values = defineAll(type.fields);
  const refer = (fields, record) => {
    const scene = sceneOf(record, values);
    const objects = [...(scene?.descendants() ?? [])].filter(({ components }) => components.length > 0);
    const choose = (each, value) => {
      if (each.kind === 'record') return refer(each.fields, value);
      if (each.kind === 'list') return value.map((item) => choose(each.item, item));
      if (each.refersTo) return dice.pick(namesFor(each.refersTo, { project, scene, values }).values()) ?? each.default;
      if (!namesAnObject(each)) return value;
      if (each.objectId === 'inside')
        return dice.pick(objects.filter(({ id }) => id.startsWith(`${owner}/`)))?.id.slice(owner.length + 1) ?? '';
      const scope = each.scriptType === 'url' ? owner.slice(0, owner.lastIndexOf('/') + 1) : '/';
      const target = dice.pick(objects.filter(({ id }) => id.startsWith(scope)));
      if (!target) return '';
      const id = target.id.slice(each.objectId ? 0 : scope.length);
      return each.scriptType === 'url' ? `${id}#${dice.pick(target.components).id}` : id;
    };
    const chosen = Object.fromEntries(
      Object.entries(record).map(([name, value]) => [name, choose(fields[name], value)]),
    );
    for (const [name, { componentOf }] of Object.entries(fields)) {
      const target = componentOf && dice.below(2) && scene?.byId(`/${chosen[componentOf].replace(/^\//, '')}`);
      if (target) Object.assign(chosen, { [name]: dice.pick(target.components).id }, fields.field && { field: 'tint' });
    }
    return chosen;
  };
  return refer(type.fields, values);
}

const VARIANT = '/p/v.prefab.json';
const PREFABS = ['/p/c.prefab.json', '/p/b.prefab.json', VARIANT, '/a.prefab.json'];
const SCENES = [...PREFABS, '/closed.scene.json', MAIN];

export function openProject(files) {
  const project = new Project(
    registry,
    Object.entries(files).map(([path, content]) => ({ path, bytes: bytesOf(content) })),
  );
  for (const [path, file] of project.files) if (file.kind === 'asset') file.bytes = files[path];
  return { project, index: new ProjectIndex(project) };
}

export const textsOf = (project) =>
  Object.fromEntries([...project.files].map(([path, file]) => [path, file.bytes ?? formatFile(file)]));

/** The files of a project: prefabs three deep and a variant, with overrides, added and removed components, and with objects that hang inside instances. */
export function randomProject(dice) {
  const pictures = [1, 2, 3].map((n) => [
    `/art/${dice.freshName()}.png`,
    encode({ width: n * 16, height: 16, data: new Uint8Array(n * 1024) }),
  ]);
  const { project, index } = openProject({
    '/diorama.json': {},
    ...Object.fromEntries(pictures),
    ...Object.fromEntries(SCENES.filter((path) => path !== VARIANT).map((path) => [path, { objects: [] }])),
  });
  const run = (document, command) => {
    const outcome = project.execute([command], { document });
    if (!outcome.ok) throw new Error(`${JSON.stringify(command)}: ${outcome.problem.message}`);
  };
  const addFile = (type) => {
    const sceneOf = (record, values) => type.sceneOf && index.scene(type.sceneOf(record, values, MAIN));
    const text = JSON.stringify(randomValues(dice, type, { project, sceneOf }));
    run(MAIN, { op: 'createFile', file: `/data/${dice.freshName()}${type.suffix}`, text });
  };
  for (const type of fileTypes) if (!type.sceneOf) dice.some(2, 2, () => addFile(type));

  for (const [depth, path] of SCENES.entries()) {
    const all = () => [...index.scene(path).descendants()];
    const position = () => [dice.below(9000), dice.below(9000), 0];
    if (path === VARIANT) run(MAIN, { op: 'makeVariant', prefab: PREFABS[1], to: VARIANT });
    const newComponent = (id) => {
      const type = dice.pick([dice.pick(componentTypes), dice.pick(componentTypes.filter(({ names }) => names))]);
      const file =
        type.file && dice.pick([...project.files.keys()].filter((each) => each.endsWith(fileSuffixOf(type))));
      return { id, ...(file ? { file } : { type: type.name }) };
    };
    // Ids repeat from file to file, so that unpacking and pasting meet ids that are taken.
    const ids = dice.some(path === VARIANT ? 1 : 3, path === VARIANT ? 2 : 4, (i) => {
      const prefab = i < 2 && path !== VARIANT && dice.pick(PREFABS.slice(0, depth).slice(i === 0 ? -1 : 0));
      const placed = {
        position: position(),
        rotation: dice.pick([0, 0, 90]),
        ...(prefab ? { prefab } : dice.below(2) && { scale: [1, 1, 2] }),
      };
      const components = dice.some(1, 2, (k) => newComponent(`c${k}`));
      const parent = dice.below(2) ? dice.pick(all().filter((object) => !isLeaf(object)))?.id : undefined;
      const id = `${path === VARIANT ? 'v' : 'o'}${i}`;
      run(path, { op: 'addObjects', parent, objects: [{ id, ...placed, components }] });
      return `/${id}`;
    });
    for (const { id } of all().filter(({ scope }) => scope && dice.below(4) === 0)) {
      // Nothing has had the chance to name one that a prefab adds last.
      const spare = index
        .scene(path)
        .byId(id)
        .components.find((each) => each.id === 'spare');
      if (spare) run(path, { op: 'removeComponent', object: id, component: 'spare' });
      run(path, { op: 'addComponent', object: id, value: newComponent(`added${depth}`) });
    }
    for (const object of all()) {
      if (object.scope && isLeaf(object) && dice.below(3) === 0)
        run(path, { op: 'set', object: object.id, field: 'position', value: position() });
      for (const { id, type, record, isOwn } of object.components) {
        if (record.file || (!isOwn && dice.below(3) > 0)) continue;
        const values = randomValues(dice, type, { project, owner: object.id, sceneOf: () => index.scene(path) });
        // Whoever overrides a list of names must also override what refers to them, and that may be in another component.
        if (!isOwn && type.names) continue;
        for (const [name, value] of Object.entries(values))
          run(path, { op: 'set', object: object.id, component: id, field: name, value });
      }
    }
    if (depth < 2)
      for (const object of ids) run(path, { op: 'addComponent', object, value: { id: 'spare', type: 'sprite' } });
  }
  for (const type of fileTypes) if (type.sceneOf) addFile(type);
  return textsOf(project);
}
