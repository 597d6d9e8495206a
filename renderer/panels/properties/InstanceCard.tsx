import { fileNameOf } from '@diorama/engine/base/paths';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { splitFirst } from '@diorama/engine/document/model/ids';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { ActionButton } from '../../core/ActionButton';
import { useEditor } from '../../core/context';
import { type Item, isInsidePrefab, itemAt, select, targetOf } from '../../core/selection';
import { IconButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';

function Override({ item, field }: { item: Item; field: string }): ReactNode {
  const editor = useEditor();
  const name = [splitFirst(item.object.id)[1], item.component?.id, wordsOf(field)].filter(Boolean).join(' › ');
  const run = (op: 'reset' | 'applyOverride', label: string) => (): void =>
    void editor.edit(label, [{ op, ...targetOf(item), field }]);
  return (
    <li className="override">
      <button type="button" className="clip" title={name} onClick={() => select(editor, [item.address])}>
        {name}
      </button>
      <IconButton
        small
        className="field-apply"
        icon="package-check"
        label={`Apply ${name} to the prefab`}
        onClick={run('applyOverride', 'Apply to the prefab')}
      />
      <IconButton small icon="rotate-ccw" label={`Revert ${name}`} onClick={run('reset', 'Revert')} />
    </li>
  );
}

/** For a prefab instance, or an object inside one: the way to its prefab, and what the scene overrides in it. */
export function InstanceCard({ scene, item }: { scene: ExpandedScene; item: Item }): ReactNode {
  const editor = useEditor();
  const instance = scene.get(splitFirst(item.address)[0]);
  const prefab = instance?.values.prefab;
  if (!instance || typeof prefab !== 'string' || prefab === '') return null;
  const overrides = isInsidePrefab(item) ? [] : Object.entries(instance.record.overrides ?? {});
  return (
    <section className="card" aria-label="Prefab">
      <header className="card-header">
        <span className="fold grow">
          <Icon name="package" className="instance-icon" />
          <span className="card-title">Prefab</span>
          <span className="clip faint fold-note">{fileNameOf(prefab)}</span>
        </span>
      </header>
      <div className="card-body">
        <div className="instance-buttons">
          <ActionButton id="prefab.open" look="plain" />
          {!isInsidePrefab(item) && <ActionButton id="prefab.revert" look="plain" />}
          {!isInsidePrefab(item) && <ActionButton id="prefab.unpack" look="plain" />}
        </div>
        {overrides.length > 0 && <div className="field-section">Overrides</div>}
        <ul>
          {overrides.flatMap(([address, values]) => {
            const target = itemAt(scene, `${instance.address}/${address}`);
            if (target)
              return Object.keys(values).map((field) => (
                <Override key={`${address} ${field}`} item={target} field={field} />
              ));
            const remove = (): void =>
              void editor.edit('Remove overrides', [{ op: 'removeOverrides', object: instance.id, address }]);
            return (
              <li key={address} className="override">
                <span className="clip severity-warning">{address} is gone from the prefab</span>
                <IconButton small icon="trash" label={`Remove the overrides of ${address}`} onClick={remove} />
              </li>
            );
          })}
        </ul>
      </div>
    </section>
  );
}
