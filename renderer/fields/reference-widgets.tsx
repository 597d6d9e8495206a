import { fileNameOf, folderOf, hasSuffix, PREFAB_SUFFIX, rooted } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import { splitAddress } from '@diorama/engine/document/model/ids';
import type { Field } from '@diorama/engine/document/schema/fields';
import { type ReactNode, useRef } from 'react';
import { showUsages } from '../core/file-edits';
import { openFile } from '../core/navigation';
import { iconOf, select } from '../core/selection';
import { Thumbnail } from '../core/Thumbnail';
import { IconButton, SelectButton } from '../ui/controls';
import { useIsInDialog } from '../ui/dialog';
import { type DropZone, useDropZone } from '../ui/drag-drop';
import { Icon } from '../ui/Icon';
import { anchorOf, openMenu } from '../ui/menu';
import { openPicker, type PickerItem } from '../ui/picker';
import type { Binding } from './binding';

interface ReferenceProps {
  binding: Binding<string>;
  icon: ReactNode;
  name: string;
  candidates(): PickerItem[];
  /** What to do when there are no candidates. */
  advice?: string;
  zone: DropZone;
  goTo?(): void;
  children?: ReactNode;
}

/** Click to search, or drop something on it. */
function Reference({ binding, icon, name, candidates, advice, zone, goTo, children }: ReferenceProps): ReactNode {
  const button = useRef<HTMLButtonElement>(null);
  useDropZone(button, zone);
  // Going elsewhere would change the scene or the selection that the dialog is about to act on.
  const canLeave = !useIsInDialog();
  const { value, label } = binding;
  const none: PickerItem = { label: 'None', icon: 'circle-slash', run: () => binding.set('') };
  return (
    <>
      <SelectButton
        ref={button}
        label={label}
        title={value}
        text={value === undefined ? undefined : name}
        icon={value && icon}
        open={(anchor) => {
          const items = candidates();
          const hint = items.length === 0 ? advice : undefined;
          openPicker({ anchor, placeholder: `Choose ${label.toLowerCase()}`, hint, items: [none, ...items] });
        }}
      />
      {goTo && canLeave && <IconButton small icon="arrow-up-right" label={`Go to ${name}`} onClick={goTo} />}
      {children}
    </>
  );
}

const adviceFor = (accepts: readonly string[]): string =>
  accepts.includes(PREFAB_SUFFIX)
    ? 'No prefabs yet. Select an object and choose Make Prefab in its context menu.'
    : `No such files yet: ${accepts.join(', ')}. Drop one on the window, or use New in Assets.`;

/** An edit to a data file reaches everything that names it. A component can take a copy of its own instead. */
function SharingButton({ binding, path }: { binding: Binding<string>; path: string }): ReactNode {
  const { editor, owner, subjects } = binding;
  const commands = subjects.flatMap((subject): Command | [] => {
    const command = subject.command(binding.path, path);
    if (command.op !== 'set' || command.component === undefined) return [];
    const { scene, object, component, field } = command;
    return { op: 'makeUnique', scene, object, component, field };
  });
  if (typeof owner !== 'string' || commands.length === 0) return null;
  const menu = [
    { label: 'Find Usages', run: () => showUsages(editor, path) },
    { label: 'Make Unique', run: () => void editor.edit('Make unique', commands, owner) },
  ];
  return (
    <IconButton
      small
      icon="link"
      label={`Sharing of ${fileNameOf(path)}`}
      onClick={(event) => openMenu(anchorOf(event.currentTarget), menu)}
    />
  );
}

export function AssetWidget({ binding }: { binding: Binding<string> }): ReactNode {
  const { editor } = binding;
  const { accepts } = binding.field as Extract<Field, { kind: 'asset' }>;
  const path = rooted(String(binding.value ?? ''));
  const kind = editor.project.files.get(path)?.kind;
  const candidates = (): PickerItem[] =>
    [...new Set([...[...editor.project.files.keys()].sort(), ...editor.project.registry.builtIns.keys()])]
      .filter((file) => hasSuffix(file, accepts))
      .map((file) => ({
        label: fileNameOf(file),
        detail: folderOf(file),
        icon: <Thumbnail editor={editor} path={file} size={16} />,
        run: () => binding.set(file),
      }));
  const zone: DropZone = {
    offer(cargo) {
      if (cargo.kind !== 'files') return undefined;
      const [file] = cargo.paths;
      return hasSuffix(file, accepts)
        ? { hint: `Set ${binding.label.toLowerCase()}`, drop: () => binding.set(file) }
        : { hint: `This field takes ${accepts.join(', ')}` };
    },
  };
  const goTo = kind === undefined || kind === 'asset' ? undefined : () => openFile(editor, path);
  return (
    <Reference
      binding={binding}
      icon={<Thumbnail editor={editor} path={path} size={16} />}
      name={fileNameOf(path)}
      candidates={candidates}
      advice={adviceFor(accepts)}
      zone={zone}
      goTo={goTo}
    >
      {kind === 'data' && <SharingButton binding={binding} path={path} />}
    </Reference>
  );
}

export function ObjectWidget({ binding }: { binding: Binding<string> }): ReactNode {
  const { editor } = binding;
  const { scene } = editor;
  const id = String(binding.value ?? '').replace(/^\//, '');
  const target = scene?.byId(`/${id}`);
  const candidates = (): PickerItem[] =>
    Array.from(scene?.descendants() ?? [], (object) => ({
      label: object.id.slice(1),
      icon: iconOf({ object, address: object.address }),
      run: () => binding.set(object.id.slice(1)),
    }));
  const zone: DropZone = {
    offer(cargo) {
      const object = cargo.kind === 'files' ? undefined : scene?.get(splitAddress(cargo.addresses[0])[0]);
      return object && { hint: `Set ${binding.label.toLowerCase()}`, drop: () => binding.set(object.id.slice(1)) };
    },
  };
  return (
    <Reference
      binding={binding}
      icon={<Icon name="box" className="faint" />}
      name={id}
      candidates={candidates}
      zone={zone}
      goTo={target && (() => select(editor, [target.address]))}
    />
  );
}
