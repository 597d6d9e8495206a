import { fileNameOf } from '@diorama/engine/base/paths';
import { findComponentType } from '@diorama/engine/document/model/declared-types';
import { withDeclaredFields } from '@diorama/engine/document/model/text-analysis';
import { mapReferences } from '@diorama/engine/document/schema/field-values';
import { TRANSFORM_FIELDS } from '@diorama/engine/document/schema/schema';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import { openFile } from '../core/navigation';
import type { Binding } from '../fields/binding';
import { FieldAside } from '../fields/field-aside';
import { Card } from '../panels/properties/Card';
import { Checkbox, EmptyState, IconButton } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { isDebuggable } from './debug/breakpoint-list';
import { SelfRows } from './debug/SelfRows';
import { whyOfField } from './debug/WhyButton';
import { ExpectationList, ExpectButton } from './Expectations';
import { bindLive } from './live-binding';
import { playModeOf } from './play-mode';

/** The selected object of the running game. What is changed here changes the game, and not the scene. */
export function LiveProperties(): ReactNode {
  const editor = useEditor();
  const { selected, object, tree } = useStore(playModeOf(editor).inspector.store);
  const isReviewing = useStore(playModeOf(editor).rewind.store, (state) => state.isReviewing);
  const isRunning = useStore(playModeOf(editor).play.store, ({ mode }) => mode === 'running');
  if (!selected)
    return (
      <EmptyState
        icon="gamepad-2"
        title={isRunning ? 'The game is running' : 'The game is paused'}
        hint="Choose an object in the outline, or pick one in the game, to watch and tune it."
      />
    );
  if (object === null)
    return (
      <EmptyState icon="ghost" title={`${selected.id} is gone`} hint="The game has deleted it, or has not made it yet.">
        <ExpectButton />
        <ExpectationList object={selected.id} />
      </EmptyState>
    );
  if (!object) return null;

  const { path: scene = '', objects = [] } = tree?.worlds.find(({ id }) => id === selected.world) ?? {};
  const prefab = objects.find(({ id }) => id === selected.id)?.prefab;
  const { tweaks } = playModeOf(editor);
  const owner = { scene, object: selected.id.slice(1) };
  const inProject = tweaks.locate(owner);
  const placed = editor.index.scene(inProject.scene)?.byId(`/${inProject.object}`);
  const whole = { world: selected.world, id: selected.id };
  const cards = object.components.map(({ id, type: typeName, values }) => {
    const known = findComponentType(editor.project, typeName);
    if (!known || (selected.component ?? id) !== id) return null;
    const type = typeof values.file === 'string' ? withDeclaredFields(editor.project, known, values.file) : known;
    const { component: storedId } = tweaks.locate({ ...owner, component: id });
    const stored = placed?.components.find((component) => component.id === storedId)?.values;
    const asStored =
      stored &&
      mapReferences(type.fields, stored, ({ kind, target }) => (kind === 'object' ? target.slice(1) : target));
    const binding = bindLive(editor, { ...whole, component: id }, scene, type.storedFields, values, asStored);
    const enabled = binding.child<boolean>('enabled', type.storedFields.enabled);
    const {
      file: _file,
      enabled: _enabled,
      ...fields
    } = selected.component === undefined ? type.fields : type.storedFields;
    const target = { ...whole, component: id };
    const controls = (
      <>
        {whyOfField(target, enabled as Binding<unknown> as Binding)}
        <Checkbox label={`${type.label} enabled`} checked={enabled.value} onChange={(next) => enabled.set(next)} />
      </>
    );
    const footer = typeof values.file === 'string' && isDebuggable(values.file) && <SelfRows target={target} />;
    return (
      <FieldAside key={id} value={(field) => whyOfField(target, field)}>
        <Card
          icon={type.icon}
          title={type.label}
          subtitle={id}
          controls={controls}
          binding={binding}
          fields={fields}
          footer={footer}
        />
      </FieldAside>
    );
  });
  return (
    <>
      <div className="toolbar properties-title">
        <Icon name="box" size={16} />
        <strong className="clip grow">{selected.id.slice(1)}</strong>
        <span className="live-badge">{placed ? (isReviewing ? 'Rewound' : 'Live') : 'Spawned'}</span>
        {prefab && (
          <IconButton icon="package" label={`Open ${fileNameOf(prefab)}`} onClick={() => openFile(editor, prefab)} />
        )}
        <ExpectButton />
      </div>
      <div className="panel-body" key={`${selected.world} ${selected.id}`}>
        <ExpectationList object={selected.id} />
        {selected.component === undefined && (
          <FieldAside value={(field) => whyOfField(whole, field)}>
            <Card
              icon="move-3d"
              title="Transform"
              binding={bindLive(editor, whole, scene, TRANSFORM_FIELDS, object.values, placed?.values)}
              fields={TRANSFORM_FIELDS}
            />
          </FieldAside>
        )}
        {cards}
      </div>
    </>
  );
}
