import { shownText } from '../../assets/text/keys';
import { type Json, own } from '../../base/json';
import { camelCase, snakeCase } from '../../base/letter-case';
import { didYouMean } from '../../base/suggest';
import { checkValue } from '../../document/schema/field-check';
import { liveValue } from '../../document/schema/field-values';
import type { Field } from '../../document/schema/fields';
import { hasTag, kindOf, numbersOf, type ScriptValue, textOf } from '../../scripting/api/values';
import { boxOf, CAPTION_FIELDS, type GuiNode, type GuiScope, nextSerial } from '../gui/api';
import { arrangeWidgets } from './arranger';
import { behaviourOf } from './behaviours';
import { refresh, setFocus } from './focus';
import { itemAt, itemCount, setItems } from './list-items';
import { cellOf, type List } from './list-rows';
import { isScroller, reveal, scrollingOf, scrollTo, showBounds } from './scrolling';
import type { Widgets } from './service';
import { interactionIn } from './state';
import { dropDownType, listType } from './types';
import { fitted, setValue } from './values';
import { asType, rowAround, type Widget, widgetOf, widgetsAround } from './widget';

function required(scope: GuiScope, node: GuiNode, what = 'a widget', fits = (_: Widget): boolean => true): Widget {
  const widget = widgetOf(scope, node);
  if (!widget || !fits(widget)) throw new Error(`"${node.id}" is not ${what}.`);
  return widget;
}

const withValue = (scope: GuiScope, node: GuiNode): Widget =>
  required(scope, node, 'a widget with a value', ({ data }) => data.value !== undefined);

const listOf = (scope: GuiScope, node: GuiNode, what = 'a list'): List =>
  required(scope, node, what, ({ type }) => type === listType.name) as List;

const scrollerOf = (scope: GuiScope, node: GuiNode): Widget =>
  required(scope, node, 'a scroll view or a list', isScroller);

/** What a script has changed in this step has its place at once. */
const arrange = (scope: GuiScope): boolean => arrangeWidgets(scope, () => nextSerial(scope.world));

/** A widget's words are its node's, and its value and items have functions of their own. */
function fieldOf({ world, type, node }: Widget, name: string): [string, Field] {
  const { fields } = world.game.componentType(type);
  const names = Object.keys(fields).filter(
    (each) => !own(CAPTION_FIELDS, each) && !['value', 'items', 'options'].includes(each),
  );
  if (names.includes(camelCase(name))) return [camelCase(name), fields[camelCase(name)]];
  const spelled = names.map(snakeCase);
  throw new Error(
    `"${node.id}" has no field "${name}".${didYouMean(name, spelled) || ` Choose from ${spelled.join(', ')}.`}`,
  );
}

function placeIn(list: List, index: number): number {
  const count = itemCount(list.node);
  if (Number.isInteger(index) && index >= 1 && index <= count) return index - 1;
  throw new Error(`"${list.node.id}" has ${count} items, counted from 1, and none at ${index}.`);
}

export const SCRIPTED: Widgets = {
  getValue: (scope, node) => withValue(scope, node).data.value as ScriptValue,

  setValue(scope, node, value) {
    const widget = withValue(scope, node);
    const held = fitted(widget, behaviourOf(widget), value);
    if (held === undefined) {
      const given = typeof value === 'number' ? value : kindOf(value);
      throw new Error(`The value of "${node.id}" is ${kindOf(widget.data.value)}, and cannot be ${given}.`);
    }
    setValue(widget, held);
  },

  getField(scope, node, name) {
    const widget = required(scope, node);
    return structuredClone(Reflect.get(widget.data, fieldOf(widget, name)[0]));
  },

  setField(scope, node, name, value) {
    const widget = required(scope, node);
    const [key, field] = fieldOf(widget, name);
    const given = (hasTag(value, 'hash') ? value.text : (numbersOf(value) ?? value ?? field.default)) as Json;
    const [finding] = checkValue(field, given, name);
    if (finding) throw new Error(finding.message);
    Reflect.set(widget.data, key, field.kind === 'object' ? given : liveValue(field, given, () => -1));
  },

  getFocus({ world, state }) {
    const { focus = 0 } = interactionIn(world.game) ?? {};
    return state.nodes.has(focus) ? focus : undefined;
  },

  setFocus(scope, node) {
    if (node) required(scope, node, 'a widget that takes the focus', (widget) => !behaviourOf(widget).isPassive);
    arrange(scope);
    const surface = refresh(scope.world.game);
    const widget = surface.find(node?.handle);
    if (!node || (widget && surface.canFocus(widget))) setFocus(surface, widget);
    // Its GUI may be about to be enabled by a message.
    else surface.interaction.wanted = node.handle;
  },

  setItems(scope, node, items) {
    const dropDown = asType(widgetOf(scope, node), dropDownType);
    if (!dropDown) {
      setItems(listOf(scope, node, 'a list or a drop-down').node, items);
      return;
    }
    const { data } = dropDown;
    const given = items.map((item) =>
      typeof item === 'object' && !hasTag(item, 'hash') ? item : { text: textOf(item) ?? String(item) },
    );
    const [finding] = checkValue(dropDownType.fields.options, given as Json, 'items');
    if (finding) throw new Error(finding.message);
    data.options = liveValue(dropDownType.fields.options, given as Json, () => -1) as typeof data.options;
    data.value = Math.max(1, Math.min(data.value, items.length));
  },

  getItem(scope, node, index) {
    const dropDown = asType(widgetOf(scope, node), dropDownType);
    if (!dropDown) return itemAt(listOf(scope, node, 'a list or a drop-down').node, index - 1);
    const option = dropDown.data.options[index - 1];
    return option && shownText(scope.world.game, option);
  },

  scrollToItem(scope, node, index, focuses) {
    const list = listOf(scope, node);
    const place = placeIn(list, index);
    arrange(scope);
    const { top, bottom, ...sides } = cellOf(list, place);
    const [, offset] = scrollingOf(list).offset;
    showBounds(list, { ...sides, top: top + offset, bottom: bottom + offset });
    if (!focuses) return;
    arrange(scope);
    const surface = refresh(scope.world.game);
    const isInRow = (widget: Widget): boolean => {
      const row = rowAround(widget, widget.node);
      return row?.list === node && row.index === place;
    };
    setFocus(surface, surface.focusable().find(isInRow) ?? surface.focus);
  },

  scrollToNode(scope, node) {
    arrange(scope);
    reveal(widgetsAround(scope, node).filter(isScroller), node, boxOf(node));
  },

  getScroll: (scope, node) => scrollingOf(scrollerOf(scope, node)).offset,

  setScroll(scope, node, offset) {
    if (offset.some(Number.isNaN)) throw new Error('An offset must be a number, not NaN.');
    const scroller = scrollerOf(scope, node);
    arrange(scope);
    scrollTo(scroller, offset);
  },
};
