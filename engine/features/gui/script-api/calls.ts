import { own } from '../../../base/json';
import { hasSuffix, rooted, stemOf } from '../../../base/paths';
import { didYouMean } from '../../../base/suggest';
import {
  type Arguments,
  type CallContext,
  type Parameters,
  type ScriptFunction,
  scriptFunction,
  type TypeName,
} from '../../../scripting/api/api';
import { kindOf, type ScriptValue } from '../../../scripting/api/values';
import type { Bundle } from '../../../world/bundle';
import { NO_ENTITY } from '../../../world/entity';
import { RESOURCE_KINDS } from '../fields';
import type { Gui, GuiNode, GuiState } from '../nodes';

export interface GuiCall extends CallContext {
  gui: Gui;
  state: GuiState;
  bundle: Bundle;
}

export function nodeOf({ state }: GuiCall, handle: ScriptValue): GuiNode {
  if (typeof handle !== 'number') throw new Error(`A node is what gui.get_node returns, not ${kindOf(handle)}.`);
  const node = state.nodes.get(handle);
  if (!node) throw new Error('The node has been deleted, or belongs to another GUI.');
  return node;
}

/** A function of the calling script's GUI. Unless it `onlyReads`, the GUI is drawn again. */
export function guiFunction<const P extends Parameters>(
  doc: string,
  parameters: P,
  returns: TypeName | readonly TypeName[],
  run: (call: GuiCall, values: Arguments<P>) => unknown,
  onlyReads = false,
): ScriptFunction {
  return scriptFunction(doc, parameters, returns, (context, values) => {
    const { world, game, entity = NO_ENTITY, component = '' } = context;
    const gui = world.components.byId(entity, component) as Gui | undefined;
    if (gui?.type !== 'gui')
      throw new Error('It works only in a script of a GUI file. Post a message to the GUI, and call it there.');
    if (!onlyReads) world.components.redraw(gui);
    return run({ ...context, gui, state: gui.state, bundle: game.bundle }, values);
  });
}

type NodeRun<P extends Parameters> = (node: GuiNode, call: GuiCall, values: Arguments<P>) => unknown;

/** Defines a script function whose first argument is a node. */
export function nodeFunction<const P extends Parameters>(
  doc: string,
  parameters: P,
  returns: TypeName | readonly TypeName[],
  run: NodeRun<P>,
  onlyReads = false,
): ScriptFunction {
  const all: Parameters = { node: 'any', ...parameters };
  return guiFunction(
    doc,
    all,
    returns,
    (call, values) => run(nodeOf(call, values.node as ScriptValue), call, values as Arguments<P>),
    onlyReads,
  );
}

export const nodeGetter = (
  doc: string,
  returns: TypeName,
  read: (node: GuiNode, call: GuiCall) => unknown,
): ScriptFunction => nodeFunction(doc, {}, returns, read, true);

export type ResourceKind = keyof typeof RESOURCE_KINDS;

export const namedFiles = ({ settings }: GuiState, kind: ResourceKind): GuiState['settings']['resources'] =>
  settings.resources.filter(({ file }) => hasSuffix(file, RESOURCE_KINDS[kind]));

export const isCarried = (bundle: Bundle, kind: ResourceKind, path: string): boolean =>
  hasSuffix(path, RESOURCE_KINDS[kind]) && (own(bundle.data, path) ?? own(bundle.manifest, path)) !== undefined;

/** The file that has a name in the GUI settings, that has this path, or whose own name this is. Empty stays empty. */
export function fileNamed({ state, bundle }: GuiCall, kind: ResourceKind, name: string): string {
  const named = namedFiles(state, kind);
  const carried = (): string[] =>
    [...Object.keys(bundle.data), ...Object.keys(bundle.manifest)].filter((path) => isCarried(bundle, kind, path));
  const file =
    named.find((each) => each.name === name)?.file ??
    (name === '' || isCarried(bundle, kind, rooted(name))
      ? rooted(name)
      : carried().find((path) => stemOf(path) === name));
  if (file !== undefined) return file;
  const advice =
    didYouMean(name, [...named.map((each) => each.name), ...carried()]) ||
    ' Name it in the GUI settings, or write its whole path.';
  throw new Error(`There is no ${kind} "${name}".${advice}`);
}

/** What `fileNamed` takes to give this file. */
export const nameOfFile = ({ settings }: GuiState, path: string): string =>
  settings.resources.find(({ file }) => file === path)?.name ?? path;
