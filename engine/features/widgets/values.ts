import { kindOf } from '../../scripting/api/values';
import { STORE } from '../store/api';
import { writeToItem } from './list-items';
import { type Behaviour, playSound, postWidgetMessage, type Value, type Widget } from './widget';

/** Gives it a value that it can hold, and passes that on to the store and to its row's item. */
export function setValue(widget: Widget, value: Value): void {
  const { data, world } = widget;
  data.value = value;
  if (data.store) world.game.services.get(STORE).set(data.store, value);
  writeToItem(widget, value);
}

/** A change that the player has made. */
export function changeValue(widget: Widget, value: Value): void {
  if (value === widget.data.value) return;
  setValue(widget, value);
  postWidgetMessage(widget, 'value_changed', { value });
  playSound(widget, 'changeSound');
}

/** Undefined for a value of the wrong kind. */
export function fitted(widget: Widget, { fit }: Behaviour, value: unknown): Value | undefined {
  const isRight = typeof value === typeof widget.data.value && (typeof value !== 'number' || Number.isFinite(value));
  return isRight ? fit?.(widget, value as never) : undefined;
}

/** Takes the store's value, or gives the store its own if that has none. It says whether it has changed. */
export function followStore(widget: Widget, behaviour: Behaviour): boolean {
  const { data, world, node, gui } = widget;
  if (!data.store || !gui) return false;
  const store = world.game.services.get(STORE);
  const stored = store.get(data.store);
  const value = fitted(widget, behaviour, stored ?? data.value);
  if (value === undefined) {
    throw new Error(
      `"${node.id}" in ${gui.data.file} shows ${kindOf(data.value)}, and the store's "${data.store}" is ${kindOf(stored)}. Give it another store value.`,
    );
  }
  if (stored === undefined) store.set(data.store, value);
  const hasChanged = value !== data.value;
  data.value = value;
  return hasChanged;
}
