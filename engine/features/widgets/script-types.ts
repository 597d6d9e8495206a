import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  declarations: `
  export type WidgetValue = string | number | boolean;
  export type ListItem = WidgetValue | Record<string, unknown>;`,
  messages: { value_changed: 'value: WidgetValue' },
  functions: {
    'gui.get_value': ['<Value extends WidgetValue = WidgetValue>(node: GuiNodeHandle): Value'],
    'gui.set_value': { value: 'WidgetValue' },
    'gui.get_widget': ['<Value = Loose>(node: GuiNodeHandle, field: string): Value'],
    'gui.set_items': { items: 'readonly (WidgetValue | object)[]' },
    'gui.get_item': ['<Item = ListItem>(node: GuiNodeHandle, index: number): Item'],
  },
};
