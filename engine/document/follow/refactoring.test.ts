// A refactoring changes no game. `testing/random-project.ts` makes the projects, and new kinds of reference join by their schema.

import { expect, test } from 'vitest';
import { compose, identity, multiply, transformPoint } from '../../base/math/affine';
import { fileNameOf, isScenePath, splitFileName } from '../../base/paths';
import { bakeScene } from '../../bundle/bake';
import { MAIN } from '../../testing/projects';
import {
  createDice,
  isLeaf,
  namesAnObject,
  namesFor,
  openProject,
  randomProject,
  registry,
  textsOf,
} from '../../testing/random-project';
import { writeObject } from '../io/scene-format';
import { poseOf } from '../model/expansion';
import { BASE, takenNames } from '../model/prefab-contents';

const rounded = (numbers) => numbers.map((n) => Math.round(n * 100) / 100 + 0).join(' ');

/** The game with no name in it. An object is known by where it is, a file by its content, and a name by its place in its list. */
function gameOf({ project, index }) {
  const matrices = new Map([[undefined, identity()]]);
  const matrixOf = (scene, object) => {
    if (!matrices.has(object))
      matrices.set(object, multiply(matrixOf(scene, scene.parentOf(object)), compose(poseOf(object.values))));
    return matrices.get(object);
  };
  const known = new Map();
  const fileOf = (path) => {
    const file = project.files.get(path);
    if (!file) return path && `missing ${path}`;
    if (file.kind !== 'data') return file.bytes?.length;
    const { fields, sceneOf } = registry.fileType(path);
    const sceneFor = (record) =>
      sceneOf && index.scene(sceneOf(record, file.values, project.files.get('/diorama.json').values.mainScene ?? MAIN));
    if (!known.has(path)) known.set(path, recordOf(fields, file.values, { values: file.values, sceneFor }));
    return known.get(path);
  };

  function recordOf(fields, record, setting) {
    const scene = setting.sceneFor(record);
    const find = (each, id) => {
      const base = each.objectId === 'inside' ? setting.owner : '';
      return scene?.byId(id === '' ? setting.owner : id.startsWith('/') ? id : `${base}/${id}`);
    };
    const indexIn = (object, id) => object?.components.findIndex((each) => each.id === id);
    const meaningOf = (each, value) => {
      if (each.kind === 'record') return recordOf(each.fields, value, setting);
      if (each.kind === 'list') return value.map((item) => meaningOf(each.item, item));
      if (each.kind === 'asset') return fileOf(value);
      if (each.componentOf) return indexIn(find(each, record[each.componentOf] ?? ''), value);
      if (each.refersTo) {
        const places = [...namesFor(each.refersTo, { project, scene, values: setting.values })];
        return places.find(([, name]) => name === value)?.[0].split(' ')[0] ?? `missing ${value}`;
      }
      if (!namesAnObject(each)) return each.kind === 'string' ? '' : value;
      // An address in text is not made absolute by baking, so it is looked for from the owner's prefab.
      const [id, component] = value.split('#');
      const isRelative = each.scriptType === 'url' && /^[^/]/.test(id);
      const outer = setting.scope?.slice(0, setting.scope.lastIndexOf('/'));
      const scopes = [setting.scope, scene?.byId(setting.owner)?.asRoot && setting.owner, outer];
      const object = isRelative ? scopes.map((scope) => find(each, `${scope}/${id}`)).find(Boolean) : find(each, id);
      return value && [object ? rounded(matrixOf(scene, object)) : `missing ${value}`, indexIn(object, component)];
    };
    // A local position is compared in the world, where another parent does not move it.
    const [name, holder] = Object.entries(fields).find(([, each]) => each.rebase) ?? [];
    const target = holder && !record.component && find(holder, record[name] ?? '');
    const inWorld = ({ value, ...rest }) => ({
      ...rest,
      ...(value && { value: rounded(transformPoint(matrixOf(scene, scene.parentOf(target)), ...value)) }),
    });
    const placed = target ? inWorld({ ...record, ...(record.keys && { keys: record.keys.map(inWorld) }) }) : record;
    return Object.entries(fields).flatMap(([key, each]) => {
      const result = key === 'pictureSize' || key === 'numbering' ? '' : meaningOf(each, placed[key] ?? each.default);
      return result === '' ? [] : [[key, result]];
    });
  }

  const scenes = [...project.files.keys()]
    .filter((path) => path.endsWith('.scene.json'))
    .map((path) => {
      const scene = index.scene(path);
      return bakeScene(scene).objects.flatMap(({ id, components }) => {
        const setting = { owner: id, scope: id.slice(0, id.lastIndexOf('/')), sceneFor: () => scene };
        const parts = components.map(({ type, values }) => [
          type,
          recordOf(registry.componentType(type).fields, values, { ...setting, values }),
        ]);
        return parts.length > 0 ? JSON.stringify([rounded(matrixOf(scene, scene.byId(id))), parts]) : [];
      });
    });
  const tests = [...project.files.keys()]
    .filter((path) => registry.fileType(path)?.sceneOf)
    .map((path) => JSON.stringify(fileOf(path)));
  return [...scenes.flat(), ...tests].sort();
}

/** Without the names in them. */
const kindsOf = (problems) =>
  new Set(problems.map(({ message }) => message.replace(/"[^"]*"|\S*[/\d]\S*| Did you mean.*| It has .*/g, '')));

/** Each string in these values that defines a name, by its field path. */
function definitionsIn({ names = [], fields }, values) {
  const defined = new Set(
    names.flatMap((set) => [...set.namesIn(values).values()].map((name) => name.replace(/_\d+$/, ''))),
  );
  const walk = (each, value, path) => {
    if (each.kind === 'list') return value.flatMap((item, i) => walk(each.item, item, `${path}[${i}]`));
    if (each.kind === 'record')
      return Object.keys(value).flatMap((key) =>
        each.fields[key] ? walk(each.fields[key], value[key], path ? `${path}.${key}` : key) : [],
      );
    return each.kind === 'string' && !each.refersTo && defined.has(value) ? [path] : [];
  };
  return walk({ kind: 'record', fields }, values, '');
}

/** Each gives the commands of one step in the scene, or nothing if it finds nothing to do there. */
function refactorings(dice, project, scene) {
  const all = [...scene.descendants()];
  const named = all.filter(({ address }) => !address.includes('/') && address !== BASE);
  const own = named.filter(({ record }) => !record.values.isRoot);
  const object = dice.pick(own);
  const owner = dice.pick(all.filter(({ components }) => components.some(({ isOwn }) => isOwn)));
  const component = dice.pick(owner?.components.filter(({ isOwn }) => isOwn) ?? []);
  const instance = dice.pick(own.filter(({ values }) => values.prefab));
  const file = dice.pick([...project.files.keys()].filter((path) => path !== '/diorama.json'));
  const newId = () => dice.pick([dice.freshName(), `o${dice.below(5)}`]);
  const moveTo = (to) => [{ op: 'moveFile', file, to }];
  return {
    renameFile: () => moveTo(`/${dice.freshName()}${splitFileName(file)[1]}`),
    moveFile: () => moveTo(`/${dice.freshName()}/${fileNameOf(file)}`),
    moveFolder: () =>
      file.lastIndexOf('/') > 0 && [
        { op: 'moveFile', file: file.slice(0, -fileNameOf(file).length), to: `/${dice.freshName()}/` },
      ],
    renameInFile: () => {
      const definers = [...project.files].filter(([path]) => registry.fileType(path)?.names);
      const [path, { values }] = dice.pick(definers);
      const field = dice.pick(definitionsIn(registry.fileType(path), values));
      return field && [{ op: 'setData', file: path, field, value: dice.freshName() }];
    },
    renameInComponent: () => {
      const field = component && dice.pick(definitionsIn(component.type, component.values));
      return field && [{ op: 'set', object: owner.id, component: component.id, field, value: dice.freshName() }];
    },
    renameObject: () => {
      const to = newId();
      return (
        named.length > 0 &&
        !takenNames(project, scene.path, scene.scene)(to) && [{ op: 'rename', object: dice.pick(named).id, to }]
      );
    },
    renameComponent: () =>
      component && [{ op: 'rename', object: owner.id, component: component.id, to: dice.freshName() }],
    reparent: () => {
      const parents = all.filter((each) => !isLeaf(each) && ![...scene.lineage(each.address)].includes(object));
      return object && [{ op: 'reparent', object: object.id, parent: dice.pick([...parents, undefined])?.id ?? null }];
    },
    makePrefab: () =>
      object && [
        {
          op: 'makePrefab',
          objects: [object.id, ...dice.some(0, 1, () => dice.pick(own).id)],
          prefab: `/${dice.freshName()}.prefab.json`,
          asRoot: dice.below(2) === 0,
        },
      ],
    unpack: () => instance && [{ op: 'unpack', object: instance.id }],
    unpackBase: () => scene.get(BASE) && dice.below(3) === 0 && [{ op: 'unpack', object: BASE }],
    makeVariant: () =>
      instance && [
        {
          op: 'makeVariant',
          prefab: instance.values.prefab,
          to: `/${dice.freshName()}.prefab.json`,
          object: instance.id,
        },
      ],
    cutAndPaste: () => {
      if (!object) return undefined;
      const records = [
        { ...object.record, parent: null, under: undefined },
        ...scene.scene.descendants(object.address),
      ];
      const objects = records.map((record) => writeObject(scene.scene, record));
      return [
        { op: 'removeObject', object: object.id },
        { op: 'addObjects', objects, parent: scene.parentOf(object)?.id },
      ];
    },
  };
}

const SEEDS = Number(process.env.REFACTORING_SEEDS ?? 12);

test.each(Array.from({ length: SEEDS }, (_, i) => i))('random refactorings leave project %i the same game', (seed) => {
  const dice = createDice(seed);
  const opened = openProject(randomProject(dice));
  const { project, index } = opened;
  const [game, problems] = [gameOf(opened), kindsOf(index.problems())];
  expect(game.join()).not.toContain('missing /');
  // It depends on which object is under which, so a move in the tree rightly brings it about.
  problems.add('target moves with this object, so it can never be reached. Choose one that is not beneath it.');
  const steps = [];
  const check = (current = opened) => {
    const now = gameOf(current);
    const only = (these, those) =>
      these
        .filter((each) => !those.includes(each))
        .slice(0, 1)
        .map(JSON.parse);
    expect(only(now, game), steps.join('\n')).toEqual(only(game, now));
    expect(
      [...kindsOf(current.index.problems())].filter((each) => !problems.has(each)),
      steps.join('\n'),
    ).toEqual([]);
  };
  const run = (document, commands) => {
    steps.push(`${document} ${JSON.stringify(commands).slice(0, 200)}`);
    const gesture = project.begin({ document });
    const { problem, warnings } = gesture.update(commands);
    expect(problem, steps.join('\n')).toBeUndefined();
    // The one thing that cannot be followed is an address that would have to lead out of a prefab.
    for (const { message } of warnings) expect(message, steps.join('\n')).toMatch(/cannot reach from where it is now/);
    if (warnings.length > 0) gesture.cancel();
    gesture.commit();
  };
  const travel = (direction, path) => project[direction](path).ok && steps.push(`${direction} ${path}`);

  for (let i = 0; i < 30; i++) {
    const path = dice.pick([...project.files.keys()].filter(isScenePath));
    const choices = refactorings(dice, project, index.scene(path));
    const kind = dice.pick([
      ...Object.keys(choices),
      'makePrefab',
      'unpack',
      'undo',
      'undo',
      'redo',
      'save',
      'whileDeleted',
    ]);
    if (kind === 'undo' || kind === 'redo') for (let n = dice.below(3); n >= 0; n--) travel(kind, path);
    else if (kind === 'save') for (const save of project.pendingSaves()) project.markSaved(save);
    else if (kind === 'whileDeleted') {
      // What Undo brings back must have the names that things were given meanwhile.
      const commands = choices[dice.pick(['renameFile', 'renameInFile'])]();
      if (!commands || !path.endsWith('.scene.json') || commands[0].file === path) continue;
      run(path, [{ op: 'removeObject', object: dice.pick(index.scene(path).scene.descendants()).id }]);
      const deletion = project.history.entries('undo', path).at(-1);
      run('/diorama.json', commands);
      while (project.history.entries('undo', path).includes(deletion)) expect(travel('undo', path)).toBeTruthy();
      run(path, [{ op: 'addObjects', objects: [{ id: dice.freshName() }] }]);
    } else {
      const commands = choices[kind]();
      if (commands) run(path, commands);
    }
    check();
  }
  steps.push('save and open again');
  check(openProject(textsOf(project)));
});
