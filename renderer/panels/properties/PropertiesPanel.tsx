import type { ResolvedComponent } from '@diorama/engine/document/model/expansion';
import { SelectionKey } from '../../fields/selection-key';
import './properties.css';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { componentAddress, splitAddress } from '@diorama/engine/document/model/ids';
import { isBase } from '@diorama/engine/document/model/prefab-contents';
import { OBJECT_FIELDS, TRANSFORM_FIELDS } from '@diorama/engine/document/schema/schema';
import { type ReactNode, useContext, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { useActiveScene, useChangesBeyondPoses, useEditor, useEditorState } from '../../core/context';
import { chooseComponent, chooseComponentFile } from '../../core/editing/scene-additions';
import { sceneScope } from '../../core/editing/scene-scope';
import {
  type Item,
  iconOf,
  isFromPrefab,
  nameOf,
  select,
  selectedItems,
  selectionIn,
  targetOf,
} from '../../core/selection';
import { PanelContext, usePanelScope } from '../../core/use-scope';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import { counted } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import { anchorOf } from '../../ui/menu';
import { NameInput } from '../../ui/NameInput';
import { Card } from './Card';
import { ComponentCard } from './ComponentCard';
import { FileProperties } from './FileProperties';
import { InstanceCard, RemovedCards } from './InstanceCard';
import { useShownBinding } from './subjects';

const BASE_FIELDS = { prefab: OBJECT_FIELDS.prefab };
const ROOT_FIELDS = { ...BASE_FIELDS, ...TRANSFORM_FIELDS };
const INSTANCE_FIELDS = { ...ROOT_FIELDS, instancing: OBJECT_FIELDS.instancing };

const isVariantBase = ({ object }: Item): boolean => isBase(object.record);

const typeNameOf = ({ component }: Pick<Item, 'component'>): string =>
  component?.type?.name ?? `unknown ${component?.record.type}`;

const itemFor = ({ object }: Item, component: ResolvedComponent): Item => ({
  address: componentAddress(object.address, component.key),
  object,
  component,
});

/** One object's components one by one; for several objects, the first of each type that all of them have. */
function sharedComponents(objects: Item[]): Item[][] {
  const first = objects[0].object.components.map((component) => itemFor(objects[0], component));
  if (objects.length === 1) return first.map((item) => [item]);
  const groups = [...new Set(first.map(typeNameOf))].map((name) =>
    objects.map((item) => {
      const found = item.object.components.find((component) => typeNameOf({ component }) === name);
      return found && itemFor(item, found);
    }),
  );
  return groups.filter((group): group is Item[] => !group.includes(undefined));
}

/** A card serves whichever component of its type has the same key, so selecting a like object keeps it in the page. */
const cardKeyOf = (scene: ExpandedScene, item: Item): string =>
  `${typeNameOf(item)} ${splitAddress(scene.originOf(item.address))[1]}`;

function componentCards(scene: ExpandedScene, items: readonly Item[]): ReactNode {
  const objects = items.filter(({ component }) => !component);
  const components = items.filter(({ component }) => component);
  const groups =
    objects.length > 0
      ? sharedComponents(objects)
      : [...new Set(components.map(typeNameOf))].map((name) => components.filter((item) => typeNameOf(item) === name));
  return groups.map((group) => (
    <ComponentCard key={cardKeyOf(scene, group[0])} scene={scene} items={group} showsPlacement={objects.length === 0} />
  ));
}

function Title({ items }: { items: readonly Item[] }): ReactNode {
  const editor = useEditor();
  const [item] = items;
  if (items.length > 1) {
    const noun = items.every(({ component }) => !component)
      ? 'object'
      : items.every(({ component }) => component)
        ? 'component'
        : 'item';
    return (
      <div className="toolbar properties-title">
        <Icon name="layers" size={16} />
        <strong>{counted(items.length, noun)}</strong>
      </div>
    );
  }
  return (
    <div className="toolbar properties-title">
      {item.component && (
        <Button look="quiet" className="owner" icon="box" onClick={() => select(editor, [item.object.address])}>
          <span className="clip">{item.object.record.id}</span>
          <Icon name="chevron-right" size={12} />
        </Button>
      )}
      <Icon name={iconOf(item)} size={16} />
      <NameInput
        label="Id"
        name={nameOf(item)}
        readOnly={isFromPrefab(item) || isVariantBase(item)}
        rename={(to) => editor.edit('Rename', [{ op: 'rename', ...targetOf(item), to }])}
      />
    </div>
  );
}

function TransformCard({ scene, objects }: { scene: ExpandedScene; objects: readonly Item[] }): ReactNode {
  const isInstance = objects.every(({ object }) => object.values.prefab !== undefined);
  const binding = useShownBinding(scene, objects);
  if (objects.some(isVariantBase))
    return <Card icon="git-branch" title="Base" binding={binding} fields={BASE_FIELDS} />;
  const ofInstance = objects.some(({ object }) => object.asRoot) ? ROOT_FIELDS : INSTANCE_FIELDS;
  return (
    <Card icon="move-3d" title="Transform" binding={binding} fields={isInstance ? ofInstance : TRANSFORM_FIELDS} />
  );
}

function SelectionProperties({ scene, items }: { scene: ExpandedScene; items: readonly Item[] }): ReactNode {
  const editor = useEditor();
  const objects = items.filter(({ component }) => !component);
  const selection = useEditorState(selectionIn);
  const changes = useChangesBeyondPoses();
  // biome-ignore lint/correctness/useExhaustiveDependencies: `items` follow from these, but for the poses of their objects.
  const cards = useMemo(() => componentCards(scene, items), [scene, selection, changes]);
  const body = useRef<HTMLDivElement>(null);
  const isScrolled = useRef(false);
  const selectionKey = useContext(SelectionKey);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each selection starts at the top.
  useLayoutEffect(() => {
    if (isScrolled.current) body.current?.scrollTo(0, 0);
    isScrolled.current = false;
  }, [selectionKey]);
  return (
    <>
      <Title items={items} />
      <div
        ref={body}
        className="panel-body"
        onScroll={() => {
          isScrolled.current = true;
        }}
      >
        {objects.length > 0 && <TransformCard scene={scene} objects={objects} />}
        {objects.length === 1 && <InstanceCard scene={scene} item={objects[0]} />}
        {cards}
        {objects.length === 1 && <RemovedCards scene={scene} object={objects[0].object} />}
        {!items.some(isVariantBase) && (
          <div className="properties-footer">
            <Button
              className="grow"
              icon="plus"
              onClick={(event) => chooseComponent(editor, anchorOf(event.currentTarget))}
            >
              Add Component
            </Button>
            <IconButton
              icon="file-plus"
              label="Add Component File"
              onClick={(event) => chooseComponentFile(editor, anchorOf(event.currentTarget))}
            />
          </div>
        )}
      </div>
    </>
  );
}

/** `ofGame` is shown in place of the selection while the editor shows the running game. */
export function PropertiesPanel({ ofGame }: { ofGame: ReactNode }): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  const selection = useEditorState(selectionIn);
  const file = useEditorState((state) => state.inspectedFile);
  useEvents(editor.index.changes);
  const panel = useContext(PanelContext);
  // Only a file's fields tell whether it is saved.
  useEvents(file === undefined ? undefined : editor.project.historyChanges);
  const isLive = useEditorState((state) => state.showsGame);
  const items = selectedItems(editor, scene);
  const showsFile = file !== undefined && editor.project.files.has(file);
  usePanelScope(showsFile ? { history: file } : isLive ? {} : sceneScope(editor, scene?.path));

  let content: ReactNode = (
    <EmptyState
      icon="mouse-pointer-click"
      title="Nothing selected"
      hint="Click something in the viewport or the outline to edit it here."
    />
  );
  if (showsFile) content = <FileProperties path={file} />;
  else if (isLive) content = ofGame;
  else if (scene && items.length > 0) content = <SelectionProperties scene={scene} items={items} />;
  const selectionKey = file ?? `${scene?.path} ${selection.length} ${scene?.originOf(selection.at(-1) ?? '')}`;
  // With the focus here something may be half typed, so a new selection gets new fields, and nothing carries over to it.
  const [fields, setFields] = useState({ selectionKey, generation: 0 });
  if (fields.selectionKey !== selectionKey) {
    const isInUse = editor.focus.place.panel === panel || showsFile || isLive;
    setFields({ selectionKey, generation: fields.generation + Number(isInUse) });
  }
  return (
    <div className="panel properties" data-testid="properties">
      <SelectionKey key={fields.generation} value={selectionKey}>
        {content}
      </SelectionKey>
    </div>
  );
}
