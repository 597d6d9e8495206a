import type { ExpandedScene, SceneChange } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { splitAddress } from '@diorama/engine/document/model/ids';
import { isBase } from '@diorama/engine/document/model/prefab-contents';
import { useCallback, useMemo, useState } from 'react';
import { useEvents } from '../../ui/hooks';
import { flatten, type Row } from './rows';

/** A larger scene starts with its objects closed. */
const OPEN_UP_TO_OBJECTS = 40;

/** By scene, the objects that the user opened or closed. It outlives the tree, which is remade at each change of tab. */
const choices = new WeakMap<ExpandedScene, { opensByDefault: boolean; byAddress: Map<string, boolean> }>();

export interface Rows {
  rows: Row[];
  setOpen(addresses: string[], isOpen: boolean): void;
  /** Opens whatever hides this address. */
  uncover(address: string): void;
}

const isRestructured = ({ restructured }: SceneChange): boolean => restructured;

/** The rows are listed again only when the shape of the tree changes, or at any edit during a search. */
export function useRows(scene: ExpandedScene, search: string): Rows {
  const revision = useEvents(scene.changes, search === '' ? isRestructured : undefined);
  const [toggles, setToggles] = useState(0);
  const isOpen = useCallback(
    ({ address, values, record }: ResolvedObject): boolean => {
      let known = choices.get(scene);
      if (!known) {
        known = { opensByDefault: scene.size <= OPEN_UP_TO_OBJECTS, byAddress: new Map() };
        choices.set(scene, known);
      }
      return known.byAddress.get(address) ?? (isBase(record) || (known.opensByDefault && !values.prefab));
    },
    [scene],
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: the counters stand for changes inside `scene` and `choices`.
  const rows = useMemo(() => flatten(scene, isOpen, search), [scene, isOpen, search, revision, toggles]);

  const setOpen = useCallback(
    (addresses: string[], open: boolean): void => {
      const changing = addresses
        .flatMap((address) => scene.get(address) ?? [])
        .filter((object) => isOpen(object) !== open);
      for (const { address } of changing) choices.get(scene)?.byAddress.set(address, open);
      if (changing.length > 0) setToggles((count) => count + 1);
    },
    [scene, isOpen],
  );
  const uncover = useCallback(
    (address: string): void =>
      setOpen(
        Array.from(scene.lineage(splitAddress(address)[0]), (object) => object.address).filter(
          (other) => other !== address,
        ),
        true,
      ),
    [scene, setOpen],
  );
  return { rows, setOpen, uncover };
}
