import type { ScriptValue } from '../../scripting/api/values';
import type { ServiceKey } from '../../world/services';
import type { GuiNode, GuiScope } from '../gui/api';

/** What scripts do to widgets. Each throws for a node that is not a fitting widget. Places count from 1. */
export interface Widgets {
  getValue(scope: GuiScope, node: GuiNode): ScriptValue;
  setValue(scope: GuiScope, node: GuiNode, value: ScriptValue): void;
  getField(scope: GuiScope, node: GuiNode, name: string): ScriptValue;
  setField(scope: GuiScope, node: GuiNode, name: string, value: ScriptValue): void;
  getFocus(scope: GuiScope): number | undefined;
  setFocus(scope: GuiScope, node: GuiNode | undefined): void;
  setItems(scope: GuiScope, node: GuiNode, items: ScriptValue[]): void;
  getItem(scope: GuiScope, node: GuiNode, index: number): ScriptValue;
  scrollToItem(scope: GuiScope, node: GuiNode, index: number, focuses: boolean): void;
  scrollToNode(scope: GuiScope, node: GuiNode): void;
  getScroll(scope: GuiScope, node: GuiNode): number[];
  setScroll(scope: GuiScope, node: GuiNode, offset: number[]): void;
}

export const WIDGETS: ServiceKey<Widgets> = { name: 'widgets' };
