// The harness of the tables that set Defold's manuals beside the engine.
import { expect, test } from 'vitest';
import { importDefold } from './defold';
import { DEFOLD_SAMPLE } from './defold-sample';
import { embedded, GAME_PROJECT, instance, linked } from './defold-text';
import { type Files, startGame } from './projects';

export interface Rule {
  /** The script of the object `/go`. */
  script: string;
  /** Its other components, and the rest of the main collection. */
  components?: string;
  objects?: string;
  files?: Files;
  steps?: number;
  /** What Defold's manuals and source say is printed. A warning or an error shows as that word. */
  defold: string;
  /** What is printed here instead, for a rule that is not followed. */
  here?: string;
  /** What is printed in a project without `defoldRules`, where that differs. */
  otherwise?: string;
}

export const bodyOf = (type: string, rest = '', shape = 'TYPE_BOX', sizes = [10, 10, 10]) =>
  embedded(
    'body',
    'collisionobject',
    `type: COLLISION_OBJECT_TYPE_${type} mass: 1 group: "a" mask: "a" ${rest}
embedded_collision_shape { shapes { shape_type: ${shape} index: 0 count: ${sizes.length} } ${sizes.map((size) => `data: ${size}`).join(' ')} }`,
  );

export const SPRITE = {
  components: embedded('sprite', 'sprite', 'tile_set: "/a.tilesource" default_animation: "walk"'),
  files: {
    '/a.tilesource': `image: "/tiles.png" tile_width: 8 tile_height: 8
animations { id: "walk" start_tile: 1 end_tile: 2 fps: 60 playback: PLAYBACK_ONCE_FORWARD }`,
    '/tiles.png': DEFOLD_SAMPLE['/tiles.png'],
  },
};

/** A proxy `#proxy` for a collection whose object `/inner` has this script. */
export const proxyOf = (script: string) => ({
  components: embedded('proxy', 'collectionproxy', 'collection: "/level.collection"'),
  files: {
    '/level.collection': `name: "level" ${instance('inner', linked('script', '/inner.script'))}`,
    '/inner.script': script,
  },
});

/** A factory `#factory` for an object with this script. */
export const factoryOf = (script: string) => ({
  components: embedded('factory', 'factory', 'prototype: "/spawn.go"'),
  files: { '/spawn.go': linked('script', '/spawn.script'), '/spawn.script': script },
});

/** A GUI `#gui` with this script and a node `box`. */
export const guiOf = (script: string) => ({
  components: linked('gui', '/a.gui'),
  files: { '/a.gui': 'script: "/a.gui_script" nodes { id: "box" size { x: 10 y: 10 } }', '/a.gui_script': script },
});

export const renderScriptOf = (script: string) => ({
  '/game.project': `${GAME_PROJECT}render = /a.renderc`,
  '/a.render': 'script: "/a.render_script"',
  '/a.render_script': script,
});

/** Each rule is played with the setting, and also without it if that should differ. */
export function testRules(rules: Record<string, Rule>) {
  test.each(Object.entries(rules))('%s', async (_, rule) => {
    const { script, components = '', objects = '', files, steps = 3, defold, here = defold, otherwise } = rule;
    const collection = instance('go', linked('script', '/a.script') + components) + objects;
    const { made, notes, json } = await importDefold(collection, { '/a.script': script, ...files });
    expect(notes.filter((note) => !note.includes('approximation'))).toEqual([]);
    const printed = async (defoldRules: boolean) => {
      const run = await startGame([], { ...made, '/diorama.json': { ...json('/diorama.json'), defoldRules } });
      run.step(steps);
      const severities = run.problems.map((problem) => /: (error|warning):/.exec(problem)?.[1]);
      return { text: [...run.log, ...severities].join(', ').replaceAll('\t', ' '), why: run.problems.join('\n') };
    };
    const { text, why } = await printed(true);
    expect(text, why).toBe(here);
    if (otherwise !== undefined) expect((await printed(false)).text).toBe(otherwise);
  });
}
