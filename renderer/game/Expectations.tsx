import { findComponentType } from '@diorama/engine/document/model/declared-types';
import { flatId } from '@diorama/engine/document/model/ids';
import type { Fields } from '@diorama/engine/document/schema/fields';
import { playModeOf, usePlayMode } from './play-mode';
import './replay.css';
import type { JsonObject } from '@diorama/engine/base/json';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { Expectation } from '@diorama/engine/document/schema/replay';
import { describeExpectation, showValue } from '@diorama/engine/replay/expectations';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../core/context';
import type { Editor } from '../core/editor';
import { Button, IconButton, Tip } from '../ui/controls';
import { Icon } from '../ui/Icon';
import { type Anchor, anchorOf } from '../ui/menu';
import { openPicker, type PickerItem } from '../ui/picker';

/** Offers all that is true of the selected object at this step. */
async function chooseExpectation(editor: Editor, anchor: Anchor): Promise<void> {
  const { play, inspector, rewind } = playModeOf(editor);
  play.send({ type: 'pause' });
  await inspector.refresh();
  const { selected, object, tree } = inspector.store.getState();
  const { frame, marks } = rewind.store.getState();
  if (!selected || object === undefined) return;
  const scene = tree && tree.worlds.length > 1 ? tree.worlds.find(({ id }) => id === selected.world)?.path : undefined;
  const subject = { frame, object: selected.id, ...(scene !== undefined && { scene }) };
  const item = (label: string, expectation: Expectation, detail?: string): PickerItem => ({
    label,
    detail,
    description: `At step ${frame}, ${describeExpectation(expectation)}.`,
    run: () => rewind.expect(expectation),
  });
  const itemsOf = (values: JsonObject, component?: string, fields: Fields = {}): PickerItem[] =>
    Object.entries(values)
      .filter(([, value]) => value !== null)
      .map(([field, value]) =>
        item(
          [component, fields[field]?.label ?? wordsOf(field)].filter(Boolean).join(' › '),
          { ...subject, ...(component !== undefined && { component }), field, value },
          showValue(value).slice(0, 40),
        ),
      );
  const components = object?.components.filter(({ id }) => (selected.component ?? id) === id) ?? [];
  const items = [
    ...(object && selected.component === undefined ? itemsOf(object.values) : []),
    object ? item('It exists', subject) : item('It is gone', { ...subject, gone: true }),
    ...components.flatMap(({ id, type, values }) =>
      itemsOf(values, id, findComponentType(editor.project, type)?.fields),
    ),
    ...marks.flatMap((mark) =>
      mark.kind === 'log' && mark.frame === frame
        ? item('The line printed now', { frame, log: mark.text }, mark.text)
        : [],
    ),
  ];
  openPicker({ anchor, placeholder: `Expect at step ${frame}`, items });
}

export function ExpectButton(): ReactNode {
  const editor = useEditor();
  return (
    <Tip text="Make a test check something about this object at this step">
      <Button icon="flag" onClick={(event) => chooseExpectation(editor, anchorOf(event.currentTarget))}>
        Expect
      </Button>
    </Tip>
  );
}

/** Those about one object, and those about the log or the store, which belong to none. */
export function ExpectationList({ object = '' }: { object?: string }): ReactNode {
  const { rewind } = usePlayMode();
  const all = useStore(rewind.store, (state) => state.expectations);
  const shown = all.filter((each) => !each.object || flatId(each.object) === object);
  if (shown.length === 0) return null;
  return (
    <ul className="expectations" aria-label="Expectations">
      {shown.map((expectation) => {
        const text = describeExpectation(expectation);
        const brief = expectation.object ? text.slice(object.length + 1) : text;
        return (
          <li key={`${expectation.frame} ${expectation.scene} ${text}`}>
            <Icon name="flag" size={12} />
            <button type="button" className="grow" title={text} onClick={() => rewind.seek(expectation.frame)}>
              <span className="faint">Step {expectation.frame}:</span> {brief}
            </button>
            <IconButton small icon="x" label="Remove the expectation" onClick={() => rewind.unexpect(expectation)} />
          </li>
        );
      })}
    </ul>
  );
}
