import { fileNameOf, rooted } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedComponent } from '@diorama/engine/document/model/expansion';
import { fileSuffixOf } from '@diorama/engine/document/model/registry';
import { TRANSFORM_FIELDS } from '@diorama/engine/document/schema/schema';
import type { ComponentType, ReactNode } from 'react';
import { ChangeMark } from '../../core/ChangeMark';
import { useEditor } from '../../core/context';
import { copyValues, pasteValues } from '../../core/editing/clipboard';
import { openManual } from '../../core/manual';
import { openFile } from '../../core/navigation';
import { type Item, iconOf, isAdded, isFromPrefab, itemAt, targetOf } from '../../core/selection';
import { KeyMark } from '../../fields/FieldRows';
import { Checkbox, IconButton, SelectButton, Tip } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { type Anchor, anchorOf, openMenu } from '../../ui/menu';
import { openPicker } from '../../ui/picker';
import { Card } from './Card';
import { PROPERTIES_CONTRIBUTIONS } from './contributions';
import { ApplyButton } from './override-buttons';
import { SharedFileNote } from './SharedFileNote';
import { useShownBinding } from './subjects';

/** A component's own transform comes after its fields, since most components never use it. */
const PLACEMENT_FIELDS = {
  ...TRANSFORM_FIELDS,
  position: { ...TRANSFORM_FIELDS.position, section: 'Within its object' },
};

function FileRow({ item, file }: { item: Item; file: string }): ReactNode {
  const editor = useEditor();
  const type = item.component?.type;
  const choose = (anchor: Anchor): void => {
    const paths = [...editor.project.files.keys()].filter((path) => type && path.endsWith(fileSuffixOf(type))).sort();
    const run = (value: string) => (): void =>
      void editor.edit('Change file', [{ op: 'set', ...targetOf(item), field: 'file', value }]);
    openPicker({
      anchor,
      placeholder: 'Choose file',
      items: paths.map((path) => ({ label: path, icon: type?.icon, run: run(path) })),
    });
  };
  return (
    <div className="field">
      <Tip text="File: Whatever is stored in it is shared by every component that uses it." side="left">
        <span className="field-label">File</span>
      </Tip>
      <div className="field-controls">
        <SelectButton label="File" title={file} text={fileNameOf(file)} disabled={isFromPrefab(item)} open={choose} />
      </div>
      <IconButton
        small
        icon="arrow-up-right"
        label={`Open ${fileNameOf(file)}`}
        onClick={() => openFile(editor, file)}
      />
    </div>
  );
}

interface CurrentSectionProps {
  scene: ExpandedScene;
  address: string;
  Section: ComponentType<{ item: Item }>;
}

/** A card does not render again when its object only moves, but a feature's own section may depend on that. */
function CurrentSection({ scene, address, Section }: CurrentSectionProps): ReactNode {
  useEvents(useEditor().index.changes);
  const item = itemAt(scene, address);
  return item && <Section item={item} />;
}

/** `items` are components of one type. `showsPlacement` adds their own transform even while it is unused. */
export function ComponentCard({
  scene,
  items,
  showsPlacement,
}: {
  scene: ExpandedScene;
  items: Item[];
  showsPlacement: boolean;
}): ReactNode {
  const editor = useEditor();
  const components = items.map(({ component }) => component as ResolvedComponent);
  const [{ type, id, record }] = components;
  const binding = useShownBinding(scene, items);
  const title = type?.label ?? record.type ?? 'Unknown file';
  const isPlaced = components.some(({ values }) => 'position' in values || 'rotation' in values || 'scale' in values);
  const { file: _file, ...ownFields } = type?.fields ?? {};
  const fields = { ...ownFields, ...(type?.hasTransform && (showsPlacement || isPlaced) && PLACEMENT_FIELDS) };
  const enabled = type && binding.child<boolean>('enabled', type.storedFields.enabled);
  const Section =
    items.length === 1
      ? editor.contributions.all(PROPERTIES_CONTRIBUTIONS).find(({ sections }) => sections?.[type?.name ?? ''])
          ?.sections?.[type?.name ?? '']
      : undefined;

  const forEach = (label: string, commands: (item: Item, component: ResolvedComponent) => Command[]) => (): void =>
    void editor.edit(
      label,
      items.flatMap((item, i) => commands(item, components[i])),
    );
  const menu = [
    { label: 'Copy Values', icon: 'copy', disabled: !type || items.length > 1, run: () => copyValues(components[0]) },
    { label: 'Paste Values', icon: 'clipboard-paste', disabled: !type, run: () => pasteValues(editor, items) },
    {
      label: 'Reset All Values',
      icon: 'rotate-ccw',
      run: forEach('Reset all values', (item, { own }) =>
        Object.keys(own).map((field) => ({ op: 'reset', ...targetOf(item), field })),
      ),
    },
    {
      label: 'Remove',
      icon: 'trash',
      run: forEach(`Remove ${title}`, (item, component) => [
        { op: 'removeComponent', ...targetOf(item), component: component.id },
      ]),
    },
  ];
  const controls = (
    <>
      {items.every(isAdded) && <ChangeMark change="added" text="Added to this instance" />}
      {items.length === 1 && isAdded(items[0]) && <ApplyButton scene={scene} item={items[0]} name={id} />}
      {enabled && <KeyMark binding={enabled} />}
      {enabled && (
        <Checkbox
          label={`${title} enabled`}
          checked={enabled.value}
          onChange={(next) => enabled.set(next, next ? 'Enable' : 'Disable')}
        />
      )}
      {type && (
        <IconButton
          small
          icon="book-open"
          label={`Manual for ${title}`}
          onClick={() => openManual(editor, { componentType: type.name })}
        />
      )}
      <IconButton
        small
        icon="ellipsis"
        label={`More for ${title}`}
        onClick={(event) => openMenu(anchorOf(event.currentTarget), menu)}
      />
    </>
  );
  return (
    <Card
      icon={iconOf(items[0])}
      title={title}
      subtitle={items.length === 1 ? id : `${items.length.toLocaleString('en')} selected`}
      controls={controls}
      binding={binding}
      fields={fields}
    >
      {items.length === 1 && record.file !== undefined && <FileRow item={items[0]} file={rooted(record.file)} />}
      {items.length === 1 && record.file !== undefined && <SharedFileNote item={items[0]} file={rooted(record.file)} />}
      {Section && <CurrentSection key={items[0].address} scene={scene} address={items[0].address} Section={Section} />}
    </Card>
  );
}
