import type { Command } from '@diorama/engine/document/commands/command';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { innerAddress, splitFirst } from '@diorama/engine/document/model/ids';
import type { ReactNode } from 'react';
import { useEditor } from '../../core/context';
import { choosePrefab, prefabsOf } from '../../core/editing/prefab-levels';
import { type Item, targetOf } from '../../core/selection';
import { IconButton } from '../../ui/controls';
import { anchorOf } from '../../ui/menu';

/** An overridden `field` of the item, or without one a component that the instance adds or removes. */
export interface OverrideProps {
  scene: ExpandedScene;
  item: Item;
  field?: string;
  /** What the buttons call it. */
  name: string;
}

export function ApplyButton({ scene, item, field, name }: OverrideProps): ReactNode {
  const editor = useEditor();
  const apply = (prefab?: string): void =>
    void editor.edit('Apply to the prefab', [{ op: 'applyOverride', ...targetOf(item), field, prefab }]);
  return (
    <IconButton
      small
      className="field-apply"
      icon="package-check"
      label={`Apply ${name} to the prefab`}
      onClick={(event) => choosePrefab(prefabsOf(editor, scene.path, item), anchorOf(event.currentTarget), apply)}
    />
  );
}

function revertCommand({ scene, item, field }: OverrideProps): Command {
  if (field !== undefined) return { op: 'reset', ...targetOf(item), field };
  if (item.component?.isOwn) return { op: 'removeComponent', ...targetOf(item), component: item.component.id };
  const [key] = splitFirst(item.object.address);
  return { op: 'removeOverrides', object: scene.get(key)?.id ?? '', address: innerAddress(key, item.address) };
}

export function RevertButton(props: OverrideProps): ReactNode {
  const editor = useEditor();
  const revert = (): void => void editor.edit('Revert', [revertCommand(props)]);
  return <IconButton small icon="rotate-ccw" label={`Revert ${props.name}`} onClick={revert} />;
}
