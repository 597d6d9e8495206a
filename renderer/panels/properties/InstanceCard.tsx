import { fileNameOf } from '@diorama/engine/base/paths';
import { isRemoval } from '@diorama/engine/document/model/added-components';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { componentAddress, innerAddress, splitFirst } from '@diorama/engine/document/model/ids';
import { orphanedAddresses } from '@diorama/engine/document/model/overrides';
import { isBase } from '@diorama/engine/document/model/prefab-contents';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { ActionButton } from '../../core/ActionButton';
import { ChangeMark } from '../../core/ChangeMark';
import { useEditor } from '../../core/context';
import { type Item, iconOf, isAdded, isInsidePrefab, select } from '../../core/selection';
import { IconButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { ApplyButton, type OverrideProps, RevertButton } from './override-buttons';

/** A field that the instance overrides, or a component that it adds or removes. */
interface Change {
  item: Item;
  field?: string;
  kind?: 'added' | 'removed';
}

const removedFrom = (object: ResolvedObject): Item[] =>
  (object.removed ?? [])
    .filter(({ own }) => isRemoval(own))
    .map((component) => ({ address: componentAddress(object.address, component.key), object, component }));

function changesIn(object: ResolvedObject): Change[] {
  const fieldsOf = (item: Item): Change[] =>
    Object.keys((item.component ?? object).own).map((field) => ({ item, field }));
  const ofComponents = object.components.flatMap((component): Change[] => {
    const item = { address: componentAddress(object.address, component.key), object, component };
    return isAdded(item) ? [{ item, kind: 'added' }] : component.isOwn ? [] : fieldsOf(item);
  });
  return [
    ...(object.scope ? fieldsOf({ address: object.address, object }) : []),
    ...ofComponents,
    ...removedFrom(object).map((item): Change => ({ item, kind: 'removed' })),
  ];
}

function ChangeRow({
  scene,
  instance,
  item,
  field,
  kind,
}: Change & { scene: ExpandedScene; instance: ResolvedObject }): ReactNode {
  const editor = useEditor();
  const inner = innerAddress(isBase(instance.record) ? '' : instance.id, item.object.id);
  const name = [inner, item.component?.id, field && wordsOf(field)].filter(Boolean).join(' › ');
  const props: OverrideProps = { scene, item, field, name };
  const show = (): void => select(editor, [kind === 'removed' ? item.object.address : item.address]);
  return (
    <li className="override">
      <button type="button" className="clip" title={name} onClick={show}>
        {name}
      </button>
      {kind && <ChangeMark change={kind} text={kind === 'added' ? 'Added' : 'Removed'} />}
      <ApplyButton {...props} />
      <RevertButton {...props} />
    </li>
  );
}

/** The headers of the prefab's components that this instance does without. */
export function RemovedCards({ scene, object }: { scene: ExpandedScene; object: ResolvedObject }): ReactNode {
  return removedFrom(object).map((item) => {
    const { id = '', type } = item.component ?? {};
    return (
      <section key={item.address} className="card removed-card" aria-label={`Removed ${id}`}>
        <header className="card-header">
          <span className="fold grow">
            <Icon name={iconOf(item)} className="instance-icon" />
            <span className="card-title clip">{type?.label ?? id}</span>
            <span className="clip faint fold-note">{id}</span>
          </span>
          <ChangeMark change="removed" text="Removed from this instance" />
          <ApplyButton scene={scene} item={item} name={`the removal of ${id}`} />
          <RevertButton scene={scene} item={item} name={`the removal of ${id}`} />
        </header>
      </section>
    );
  });
}

/** For a prefab instance, or an object inside one: the way to its prefab, and what the scene changes in it. */
export function InstanceCard({ scene, item }: { scene: ExpandedScene; item: Item }): ReactNode {
  const editor = useEditor();
  const [key] = splitFirst(item.address);
  const [instance, expansion] = [scene.get(key), scene.expansionOf(key)];
  const prefab = instance?.values.prefab;
  if (!instance || !expansion || typeof prefab !== 'string' || prefab === '') return null;
  const isWhole = !isInsidePrefab(item);
  const changes = isWhole ? (instance.record.overrides ? expansion.objects : [instance]).flatMap(changesIn) : [];
  const orphans = isWhole && instance.record.overrides ? orphanedAddresses(expansion) : [];
  const remove = (address: string): void =>
    void editor.edit('Remove overrides', [{ op: 'removeOverrides', object: instance.id, address }]);
  return (
    <section className="card" aria-label="Prefab">
      <header className="card-header">
        <span className="fold grow">
          <Icon name={isBase(instance.record) ? 'git-branch' : 'package'} className="instance-icon" />
          <span className="card-title">{isBase(instance.record) ? 'Variant of' : 'Prefab'}</span>
          <span className="clip faint fold-note">{fileNameOf(prefab)}</span>
        </span>
      </header>
      <div className="card-body">
        <div className="instance-buttons">
          <ActionButton id="prefab.open" look="plain" />
          {!isBase(instance.record) && <ActionButton id="prefab.editInPlace" look="plain" />}
          {isWhole && <ActionButton id="prefab.unpack" look="plain" />}
        </div>
        {changes.length + orphans.length > 0 && <div className="field-section">Overrides</div>}
        <ul>
          {changes.map((change) => (
            <ChangeRow key={`${change.item.address} ${change.field}`} scene={scene} instance={instance} {...change} />
          ))}
          {orphans.map((address) => (
            <li key={address} className="override">
              <span className="clip severity-warning">{address} is gone from the prefab</span>
              <IconButton
                small
                icon="trash"
                label={`Remove the overrides of ${address}`}
                onClick={() => remove(address)}
              />
            </li>
          ))}
        </ul>
        {changes.length + orphans.length > 0 && (
          <div className="instance-buttons">
            <ActionButton id="prefab.apply" look="plain" />
            <ActionButton id="prefab.revert" look="plain" />
          </div>
        )}
      </div>
    </section>
  );
}
