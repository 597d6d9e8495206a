import { expandObject } from '../expansion';
import { rooted } from '../paths';
import { mapRecordReferences, objectRetarget } from '../references';
import type { Transaction } from '../transaction';

type Rename = (id: string) => string | undefined;

function retargetScene(transaction: Transaction, path: string, rename: Rename): void {
  for (const record of [...transaction.scene(path).descendants()]) {
    const retargeted = mapRecordReferences(transaction, path, record, objectRetarget(rename));
    if (retargeted !== record) transaction.putObject(path, retargeted);
  }
}

/** After objects of `path` have changed their ids: mends the references there, and in every file with an instance of it. */
export function followIds(transaction: Transaction, path: string, rename: Rename): void {
  retargetScene(transaction, path, rename);
  for (const [other, file] of transaction.files) {
    if (file.kind !== 'scene' || other === path) continue;
    const instances = [...file.scene.descendants()]
      .filter(({ values }) => values.prefab !== undefined)
      .flatMap((record) => expandObject(transaction, other, record).objects)
      .filter(({ values }) => typeof values.prefab === 'string' && rooted(values.prefab) === path);
    const prefixes = instances.map(({ id }) => `${id.slice(1)}/`);
    if (prefixes.length === 0) continue;
    retargetScene(transaction, other, (id) => {
      const prefix = prefixes.find((each) => id.startsWith(each));
      const inner = prefix === undefined ? undefined : rename(id.slice(prefix.length));
      return inner === undefined ? undefined : prefix + inner;
    });
  }
}
