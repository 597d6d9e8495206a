import type { ScriptTable, ScriptValue } from '../../scripting/api/values';
import { extraOf, type GuiNode } from '../gui/api';
import { listType } from './types';
import { rowAround, type Value, type Widget } from './widget';

/** It lives among a list's extras. Each item is JSON, since a snapshot copies a text far faster than a table. */
interface Items {
  texts: string[];
  /** Grows whenever the rows must be filled again. */
  revision: number;
}

const ownItems = (list: GuiNode): Items | undefined => list.extras?.items as Items | undefined;
const writtenItems = (list: GuiNode): string[] => extraOf(list, listType)?.items ?? [];

export const itemCount = (list: GuiNode): number => (ownItems(list)?.texts ?? writtenItems(list)).length;

/** Rows that were filled at another are out of date. */
export const revisionOf = (list: GuiNode): string => String(ownItems(list)?.revision ?? writtenItems(list));

export function itemAt(list: GuiNode, index: number): ScriptValue {
  const items = ownItems(list);
  return items ? (JSON.parse(items.texts[index] ?? 'null') ?? undefined) : writtenItems(list)[index];
}

export function setItems(list: GuiNode, items: readonly ScriptValue[]): void {
  const texts = items.map((item) => JSON.stringify(item ?? null));
  if (texts.some((text) => text.includes('{"$":"callback"'))) throw new Error('An item cannot hold a function.');
  Object.assign(list.extras ?? {}, { items: { texts, revision: (ownItems(list)?.revision ?? 0) + 1 } });
}

/** The key of an item that a node of its row shows: its id, less the templates that it is in. */
export const keyOf = ({ id }: GuiNode): string => id.slice(id.lastIndexOf('/') + 1);

/** A row is thrown away as it leaves the view, so what the player sets in it is kept in its item. */
export function writeToItem(widget: Widget, value: Value): void {
  const row = rowAround(widget, widget.node);
  if (!row) return;
  const { list, index } = row;
  if (!ownItems(list)) setItems(list, writtenItems(list));
  const item = itemAt(list, index);
  const table: ScriptTable = typeof item === 'object' ? (item as ScriptTable) : { text: item };
  (ownItems(list) as Items).texts[index] = JSON.stringify({ ...table, [keyOf(widget.node)]: value });
}
