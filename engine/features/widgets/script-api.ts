import type { ScriptApi } from '../../scripting/api/api';
import { type GuiCall, guiFunction, nodeFunction, nodeOf } from '../gui/api';
import { WIDGETS, type Widgets } from './service';

const widgets = ({ game }: GuiCall): Widgets => game.services.get(WIDGETS);

const OF_WIDGET = { id: 'hash', node: 'number', index: 'number?' } as const;

export const scriptApi: ScriptApi = {
  feature: 'widgets',
  modules: [
    {
      name: 'gui',
      doc: '',
      functions: {
        get_value: nodeFunction(
          "A widget's value. That of a drop-down or tabs is the place of the chosen one, from 1.",
          {},
          'any',
          (node, call) => widgets(call).getValue(call, node),
          true,
        ),
        set_value: nodeFunction(
          "Sets a widget's value, to the nearest that it can hold. It posts no value_changed.",
          { value: 'any' },
          [],
          (node, call, { value }) => widgets(call).setValue(call, node, value),
        ),
        get_widget: nodeFunction(
          'Reads a field of a widget other than its value, such as "disabled" or "max".',
          { field: 'hash' },
          'any',
          (node, call, { field }) => widgets(call).getField(call, node, field),
          true,
        ),
        set_widget: nodeFunction(
          'Sets a field of a widget other than its value, such as "disabled" or "max".',
          { field: 'hash', value: 'any' },
          [],
          (node, call, { field, value }) => widgets(call).setField(call, node, field, value),
        ),
        get_focus: guiFunction(
          'The node of this GUI that has the focus, or nil.',
          {},
          'number?',
          (call) => widgets(call).getFocus(call),
          true,
        ),
        set_focus: guiFunction(
          'Gives a widget the focus, or with nil takes it from all.',
          { node: 'any?' },
          [],
          (call, { node }) => widgets(call).setFocus(call, node === undefined ? undefined : nodeOf(call, node)),
        ),
        set_items: nodeFunction(
          "Gives a list its items or a drop-down its options. Each key of an item fills the row's node of that id.",
          { items: 'list' },
          [],
          (node, call, { items }) => widgets(call).setItems(call, node, items),
        ),
        get_item: nodeFunction(
          'An item, with what the player has set in its row, or an option. They count from 1.',
          { index: 'number' },
          'any',
          (node, call, { index }) => widgets(call).getItem(call, node, index),
          true,
        ),
        scroll_to_item: nodeFunction(
          "Brings a list's item into view, and may give its row the focus.",
          { index: 'number', focus: 'boolean?' },
          [],
          (node, call, { index, focus = false }) => widgets(call).scrollToItem(call, node, index, focus),
        ),
        scroll_to_node: nodeFunction(
          'Brings a node into view in the scroll views that it is in.',
          {},
          [],
          (node, call) => widgets(call).scrollToNode(call, node),
        ),
        get_scroll: nodeFunction(
          'How far a scroll view or a list has gone to the right, and down.',
          {},
          ['number', 'number'],
          (node, call) => widgets(call).getScroll(call, node),
          true,
        ),
        set_scroll: nodeFunction(
          'Scrolls a scroll view or a list to this offset, or as far as it goes.',
          { x: 'number', y: 'number' },
          [],
          (node, call, { x, y }) => widgets(call).setScroll(call, node, [x, y]),
        ),
      },
    },
  ],
  messages: {
    button_pressed: {
      doc: "Tells a GUI's scripts of a press. In a list, `index` is the row's item.",
      fields: OF_WIDGET,
    },
    value_changed: {
      doc: "Tells a GUI's scripts that the player has changed a widget's value.",
      fields: { ...OF_WIDGET, value: 'any' },
    },
    text_submitted: {
      doc: "Tells a GUI's scripts that Enter was pressed in a text field.",
      fields: { ...OF_WIDGET, value: 'string' },
    },
    focus_changed: { doc: "Tells a GUI's scripts that one of its widgets has taken the focus.", fields: OF_WIDGET },
    panel_opened: { doc: "Tells a GUI's scripts that one of its panels has come into view.", fields: OF_WIDGET },
    panel_closed: { doc: "Tells a GUI's scripts that one of its panels has closed.", fields: OF_WIDGET },
    row_shown: {
      doc: "Tells a GUI's scripts that a list has made the node `row` for an item.",
      fields: { ...OF_WIDGET, index: 'number', row: 'number' },
    },
  },
};
