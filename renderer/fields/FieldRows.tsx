import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { FieldAside } from './field-aside';
import { SelectionKey } from './selection-key';
import './fields.css';
import { isWithinField } from '@diorama/engine/base/field-path';
import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import type { Field, Fields, NumberRules } from '@diorama/engine/document/schema/fields';
import { Fragment, memo, type PointerEvent, type ReactNode, useContext, useEffect, useRef, useState } from 'react';
import { choosePrefab } from '../core/editing/prefab-levels';
import { Button, IconButton, Tip } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { anchorOf, openMenu } from '../ui/menu';
import type { Binding } from './binding';
import { withFreeName } from './list-items';
import { scrub } from './NumberInput';
import { ProblemNotes } from './ProblemNotes';
import { JsonWidget } from './simple-widgets';
import { isPlain, rowsFor, widgetFor } from './widgets';

/** More characters than this do not fit beside a list's count, in Properties at its usual width. */
const MAX_ADD_LABEL_LENGTH = 17;

/** The diamond of a field that a clip changes. It is filled while the playhead is on one of its keys. */
export function KeyMark({ binding: { keyed, label } }: { binding: Binding<boolean> | Binding }): ReactNode {
  const text = keyed === 'now' ? `${label} has a key at the playhead` : `${label} is keyed`;
  return keyed && <span className="field-key" role="img" aria-label={text} title={text} data-keyed={keyed} />;
}

function ApplyButton({ binding }: { binding: Binding }): ReactNode {
  return (
    <IconButton
      small
      className="field-apply"
      tabIndex={-1}
      icon="package-check"
      label={`Apply ${binding.label.toLowerCase()} to the prefab`}
      onClick={(event) =>
        choosePrefab(binding.prefabs, anchorOf(event.currentTarget), (prefab) => binding.applyToPrefab(prefab))
      }
    />
  );
}

function ResetButton({ binding }: { binding: Binding }): ReactNode {
  return (
    <IconButton
      small
      className="field-reset"
      tabIndex={-1}
      icon="rotate-ccw"
      label={`Reset ${binding.label.toLowerCase()}`}
      onClick={() => binding.reset()}
    />
  );
}

function FieldRow({
  binding,
  trailing,
  children,
}: {
  binding: Binding;
  /** For an item of a list, in place of the reset, which its list has. */
  trailing?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { editor, field, label, path, problems } = binding;
  const row = useRef<HTMLDivElement>(null);
  const isChanged = trailing ? binding.isChangedItem : binding.isChanged;
  useEffect(() => {
    // Several components may have a field of that name, and the one that is meant has the problem. Settings are only one.
    const isMeant = problems.length > 0 || editor.revealing?.file === SETTINGS_PATH;
    if (!isWithinField(editor.revealing?.field ?? '', path) || !isMeant) return;
    editor.revealing = undefined;
    row.current?.scrollIntoView({ block: 'center' });
    row.current?.querySelector<HTMLElement>('.field-controls :is(input, button, textarea)')?.focus();
  });
  const isNumber = field.kind === 'number';
  const press = (event: PointerEvent): void =>
    scrub(event, binding as Binding<unknown> as Binding<number>, field as NumberRules);
  const unit = (field as NumberRules).unit;
  const aside = useContext(FieldAside);
  return (
    <div
      ref={row}
      className="field"
      data-field={path}
      data-changed={isChanged}
      data-override={isChanged && binding.isOverride}
      data-invalid={problems.some(({ severity }) => severity === 'error')}
    >
      <Tip text={`${label}: ${field.doc}`} side="left">
        <span className={`field-label ${isNumber ? 'scrubs' : ''}`} onPointerDown={isNumber ? press : undefined}>
          {label}
          {unit && !isNumber && <span className="faint"> {unit}</span>}
          <KeyMark binding={binding} />
          {aside?.(binding)}
        </span>
      </Tip>
      <div className="field-controls">
        {children}
        {isChanged && !trailing && binding.isOverride && <ApplyButton binding={binding} />}
      </div>
      {trailing ?? (isChanged && <ResetButton binding={binding} />)}
      <ProblemNotes problems={problems} />
    </div>
  );
}

/** What tells a list item from its neighbours while it is folded. */
const captionOf = (item: Json | undefined): string | undefined =>
  isJsonObject(item) ? [item.name, item.id, item.action].find((value) => typeof value === 'string') : undefined;

/** Whether no other field goes by the places of this list's items. */
const standsAlone = (list: Field): boolean => list.kind === 'list' && !list.alongside && !list.afterRemoval;

function ListItem({
  list,
  item,
  index,
  count,
}: {
  list: Binding<Json[]>;
  item: Binding;
  index: number;
  count: number;
}): ReactNode {
  const [isFolded, setFolded] = useState(false);
  const name = item.label.toLowerCase();
  const moveTo = (to: number): void =>
    list.set((items) => items.toSpliced(index, 1).toSpliced(to, 0, items[index]), `Move ${name}`);
  const remove = (): void => list.removeItem(index, `Remove ${name}`);
  const menu = [
    {
      label: 'Duplicate',
      icon: 'copy-plus',
      run: () =>
        list.set(
          (items) => items.toSpliced(index + 1, 0, withFreeName(item.field, items[index], items)),
          `Duplicate ${name}`,
        ),
    },
    { label: 'Move Up', icon: 'arrow-up', disabled: index === 0, run: () => moveTo(index - 1) },
    { label: 'Move Down', icon: 'arrow-down', disabled: index === count - 1, run: () => moveTo(index + 1) },
    { label: 'Remove', icon: 'trash', run: remove },
  ];
  const more = (
    <IconButton
      small
      icon="ellipsis"
      label={`More for ${name}`}
      onClick={(event) => openMenu(anchorOf(event.currentTarget), menu)}
    />
  );
  const Widget = widgetFor(item);
  if (Widget) {
    return (
      <FieldRow binding={item} trailing={<IconButton small icon="x" label={`Remove ${name}`} onClick={remove} />}>
        <Widget binding={item} />
        {standsAlone(list.field) && more}
      </FieldRow>
    );
  }
  const isOpen = !isFolded || item.problems.length > 0;
  return (
    <div className="list-item">
      <div className="list-item-header">
        <button type="button" className="fold grow" aria-expanded={isOpen} onClick={() => setFolded(isOpen)}>
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={13} />
          {item.label}
          <span className="clip faint fold-note" aria-hidden>
            {captionOf(item.value)}
          </span>
        </button>
        {more}
      </div>
      {isOpen && <FieldView binding={item} />}
    </div>
  );
}

function ListRows({ binding }: { binding: Binding<Json[]> }): ReactNode {
  const {
    item,
    itemLabel,
    newItem = item.default,
    doc,
    widget,
    startsFolded,
  } = binding.field as Extract<Field, { kind: 'list' }>;
  const [isFolded, setFolded] = useState(startsFolded === true);
  const isOpen = !isFolded || binding.problems.length > 0;
  // An empty filter lets everything through.
  const empty = widget === 'filter' ? 'All' : 'None';
  const lengths = binding.values.map(({ length }) => length);
  const count = Math.min(...lengths);
  const summary = lengths.some((length) => length !== count) ? 'Mixed' : count || empty;
  const addLabel = `Add ${itemLabel.toLowerCase()}`;
  const add = (): void => {
    setFolded(false);
    binding.set((items) => [...items, withFreeName(item, newItem, items)], addLabel);
  };
  const whole = binding as Binding<unknown> as Binding;
  // A list of records, such as a map's layers, is a document's content, and its parts have their own marks.
  const isValue =
    widgetFor(binding.child(0, item)) !== undefined || binding.isOverride || binding.subjects[0]?.hasBaselineItems;
  const isChanged = Boolean(isValue) && binding.isChanged;
  return (
    <>
      <div
        className="field"
        data-field={binding.path}
        data-changed={isChanged}
        data-override={isChanged && binding.isOverride}
      >
        <Tip text={`${binding.label}: ${doc}`} side="left">
          <span className="field-label">{binding.label}</span>
        </Tip>
        <div className="field-controls">
          {startsFolded ? (
            <button
              type="button"
              className="fold grow"
              aria-label={binding.label}
              aria-expanded={isOpen}
              onClick={() => setFolded(isOpen)}
            >
              <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={13} />
              {summary}
            </button>
          ) : (
            <span className="faint grow">{summary}</span>
          )}
          <Button
            look="quiet"
            icon="plus"
            aria-label={addLabel}
            onClick={add}
            style={{ flex: '0 1 auto', minWidth: 0 }}
          >
            <span className="clip">{addLabel.length > MAX_ADD_LABEL_LENGTH ? 'Add' : addLabel}</span>
          </Button>
          {isChanged && binding.isOverride && <ApplyButton binding={whole} />}
        </div>
        {isChanged && standsAlone(binding.field) && <ResetButton binding={whole} />}
        <ProblemNotes problems={binding.problems.filter(({ field }) => field === binding.path)} />
      </div>
      {Array.from({ length: isOpen ? count : 0 }, (_, i) => binding.child(i, item, `${itemLabel} ${i + 1}`)).map(
        (child, i) => (
          <ListItem key={child.path} list={binding} item={child} index={i} count={count} />
        ),
      )}
    </>
  );
}

/** The field's kind, or the widget that it names, decides how it is shown. */
function FieldView({ binding }: { binding: Binding }): ReactNode {
  const { field, values } = binding;
  const rows = rowsFor(binding);
  if (rows?.field.kind === 'record') {
    return (
      <>
        <FieldRows parent={rows} fields={rows.field.fields} />
        <ProblemNotes problems={binding.problems} />
      </>
    );
  }
  const Widget = widgetFor(binding);
  if (!Widget && field.kind === 'record' && values.every(isJsonObject))
    return <FieldRows parent={binding} fields={field.fields} />;
  if (!Widget && field.kind === 'list' && values.every(isJsonArray))
    return <ListRows binding={binding as Binding<unknown> as Binding<Json[]>} />;
  const Shown = Widget ?? JsonWidget;
  return (
    <FieldRow binding={binding}>
      <Shown binding={binding} />
    </FieldRow>
  );
}

/** A record's rows under its name, since two records may have parts of one name. */
function Group({ binding }: { binding: Binding }): ReactNode {
  const [isFolded, setFolded] = useState(false);
  const isOpen = !isFolded || binding.problems.length > 0;
  return (
    <fieldset className="list-item field-group" aria-label={binding.label}>
      <div className="list-item-header">
        <Tip text={`${binding.label}: ${binding.field.doc}`} side="left">
          <button type="button" className="fold grow" aria-expanded={isOpen} onClick={() => setFolded(isOpen)}>
            <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} size={13} />
            {binding.label}
          </button>
        </Tip>
      </div>
      {isOpen && <FieldView binding={binding} />}
    </fieldset>
  );
}

const PlainFieldView = memo(FieldView, (before, after) => before.binding.isLike(after.binding));

/** A row for each of `fields` that applies, under their section headings. `parent` is bound to the record that has them. */
export function FieldRows({ parent, fields }: { parent: Binding; fields: Fields }): ReactNode {
  const selectionKey = useContext(SelectionKey);
  const siblings = parent.values.filter(isJsonObject);
  let section: string | undefined;
  return Object.entries(fields).map(([name, field]) => {
    const binding = parent.child(name, field);
    section = field.section ?? section;
    if (!siblings.some((values) => field.shownWhen?.(values) ?? true) && binding.problems.length === 0) return null;
    const heading = section;
    section = undefined;
    return (
      <Fragment key={name}>
        {heading && <div className="field-section">{heading}</div>}
        {isPlain(field) ? (
          <PlainFieldView binding={binding} />
        ) : field.widget === 'group' ? (
          <Group key={selectionKey} binding={binding} />
        ) : (
          <FieldView key={field.kind === 'asset' && !field.widget ? '' : selectionKey} binding={binding} />
        )}
      </Fragment>
    );
  });
}

/** Brings a field of what Properties shows to the top of that panel, once it has been drawn. */
export function scrollToField(path: string): void {
  requestAnimationFrame(() =>
    document
      .querySelector(`[data-field="${CSS.escape(path)}"]`)
      ?.closest('.list-item')
      ?.scrollIntoView({ block: 'start' }),
  );
}
