import { resourcePath } from '../../../compat/defold/path-endings';
import type { ComponentTarget, Property } from '../../../scripting/api/api';
import { hash, kindOf, textOf } from '../../../scripting/api/values';
import type { Gui } from '../nodes';
import { fitToPicture } from '../pictures';
import { isCarried, namedFiles, type ResourceKind } from './calls';

const KINDS: Record<string, ResourceKind> = { fonts: 'font', textures: 'texture', materials: 'material' };

/** `material`, and each named file, as `fonts[title]`. Setting one changes it on every node that has it. */
export function guiProperty({ world, component }: ComponentTarget, name: string): Property | undefined {
  const [, list, key] = /^(fonts|textures|materials)\[(.*)\]$/.exec(name) ?? [];
  if (!list && name !== 'material') return undefined;
  const { state } = component as Gui;
  const kind = list ? KINDS[list] : 'material';
  const entry = namedFiles(state, kind).find((each) => each.name === key);
  const old = list ? entry?.file : state.settings.material;
  return {
    get() {
      if (old === undefined) throw new Error(`The GUI has no ${kind} named "${key}".`);
      return hash(old);
    },
    set(value) {
      const { bundle } = world.game;
      const file = resourcePath(textOf(value) ?? kindOf(value));
      if (!isCarried(bundle, kind, file) && (list || file !== ''))
        throw new Error(`${file} is not a ${kind} of this game.`);
      if (!list) state.settings.material = file;
      else if (entry) entry.file = file;
      else state.settings.resources.push({ name: key, file });
      for (const node of list ? state.nodes.values() : []) {
        for (const field of ['font', 'material', 'image', 'atlas'] as const)
          if (node[field] === old) node[field] = file;
        fitToPicture(bundle, state, node);
      }
      // Another material may mean another pass.
      world.revisions.invalidate();
    },
  };
}
