// Finds the names that a project defines, for the types of its scripts.
import { hasSuffix } from '../../base/paths';
import { analysisOf } from '../../document/model/text-analysis';
import type { ProjectReader } from '../../document/model/transaction';
import type { NameSet } from '../../document/schema/fields';

/** The names of a set in every file and component that defines some. */
export function* namesDefinedIn(project: ProjectReader, set: NameSet): Generator<string> {
  const { files, registry } = project;
  const types = registry.componentTypes.filter(({ names }) => names?.includes(set));
  for (const [path, file] of files) {
    if (file.kind === 'scene') {
      for (const { components } of types.length > 0 ? file.scene.descendants() : []) {
        for (const { type, file: shared, values } of components) {
          const name = type ?? registry.componentTypeForFile(shared ?? '')?.name;
          if (types.some((each) => each.name === name)) yield* set.namesIn(values).values();
        }
      }
    } else if (file.kind !== 'asset' && registry.fileType(path)?.names?.includes(set)) {
      const values = file.kind === 'data' ? file.values : analysisOf(project, path).values;
      if (values) yield* set.namesIn(values).values();
    }
  }
}

/** The paths with one of these endings, or all of them. */
export const pathsIn = ({ files }: ProjectReader, endings?: readonly string[]): string[] =>
  [...files.keys()].filter((path) => !endings || hasSuffix(path, endings));

/** Whether any script has this in its text. */
export const isWrittenIn = ({ files }: ProjectReader, pattern: RegExp): boolean =>
  [...files.values()].some((file) => file.kind === 'text' && pattern.test(file.text));
