import './machine.css';
import type { Json } from '@diorama/engine/base/json';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { componentAddress } from '@diorama/engine/document/model/ids';
import { DIRECTIONS } from '@diorama/engine/features/state-machine/directions';
import { machineFields, type StoredMachine } from '@diorama/engine/features/state-machine/fields';
import { stateMachineType } from '@diorama/engine/features/state-machine/schema';
import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useActiveScene, useEditor, useEditorState } from '../../core/context';
import { showPanel } from '../../core/navigation';
import { type Item, itemAt, selectedItems, selectionIn } from '../../core/selection';
import { usePanelScope } from '../../core/use-scope';
import { Binding, problemsOf } from '../../fields/binding';
import { isShaped } from '../../fields/stored-lists';
import { usePlayMode } from '../../game/play-mode';
import { bindItems } from '../../panels/properties/subjects';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { anchorOf } from '../../ui/menu';
import { openPicker, type PickerItem } from '../../ui/picker';
import { Details } from './Details';
import { Graph } from './Graph';
import { nodesOf } from './graph';
import { type LiveMachine, useLiveMachine } from './live-machine';
import { addStates, graphEdits, NOTHING, type OpenMachine, type Selection } from './machine-edits';
import { animationsFor } from './NameWidgets';
import { type SuggestedState, suggestedStates } from './suggested-states';
import { useGraphView } from './use-graph-view';

export const MACHINE_PANEL = 'stateMachine';

function chooseState(open: OpenMachine, { currentTarget }: MouseEvent): void {
  const { binding, machine } = open;
  const items = (['flipbook', 'clip'] as const).flatMap((plays): PickerItem[] => {
    const suggested = suggestedStates(animationsFor(binding, plays) ?? []);
    const isUsed = ({ animations }: SuggestedState): boolean =>
      machine.states.some(
        (state) =>
          state.plays === plays &&
          [state.animation, ...DIRECTIONS.map((way) => state[way])].some((name) => animations.includes(name)),
      );
    const unused = suggested.filter((each) => !isUsed(each));
    const add = (some: SuggestedState[]) => (): void =>
      addStates(
        open,
        some.length === 1 ? 'Add state' : 'Add states',
        some.map(({ values }) => ({ ...values, plays })),
      );
    const group = plays === 'clip' ? "The animator's clips" : "The sprite's animations";
    const all =
      unused.length > 1
        ? [{ label: `All ${unused.length} that have no state`, icon: 'layers', group, run: add(unused) }]
        : [];
    const itemOf = (state: SuggestedState): PickerItem => ({
      label: state.values.name,
      detail: state.animations.length > 1 ? `${state.values.directions} directions` : undefined,
      icon: plays === 'clip' ? 'diamond' : 'images',
      group,
      run: add([state]),
    });
    return [...all, ...suggested.map(itemOf)];
  });
  const empty = { label: 'Empty state', icon: 'square-dashed', run: () => addStates(open, 'Add state', [{}], true) };
  openPicker({ anchor: anchorOf(currentTarget), placeholder: 'Add a state that plays', items: [empty, ...items] });
}

function LiveValues({ live, machine }: { live: LiveMachine; machine: StoredMachine }): ReactNode {
  const shown = (name: string, value: number): string => {
    const type = machine.parameters.find((each) => each.name === name)?.type;
    return type === 'boolean' || type === 'trigger'
      ? String(value !== 0)
      : `${Number(value.toFixed(2))}${type === 'direction' ? '°' : ''}`;
  };
  return (
    <dl className="machine-values" aria-label="Parameters in the game">
      {live.values.slice(0, machine.parameters.length).map(([name, value]) => (
        <div key={name}>
          <dt className="faint">{name}</dt>
          <dd>{shown(name, value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function MachineEditor({ scene, item, binding }: { scene: ExpandedScene; item: Item; binding: Binding }): ReactNode {
  const machine = binding.subjects[0].values as unknown as StoredMachine;
  const nodes = nodesOf(machine);
  const [wanted, select] = useState<Selection>(NOTHING);
  // An undo may have taken away what was selected.
  const edge = wanted.edge && nodes[wanted.edge.from + 1]?.transitions[wanted.edge.index] && wanted.edge;
  const selection = { ...wanted, nodes: wanted.nodes.filter((index) => index < machine.states.length), edge };
  const open = { binding, machine, nodes, selection, select };
  const view = useGraphView(nodes);
  const id = item.component?.id ?? '';
  const live = useLiveMachine(
    scene.path,
    item.object.id,
    id,
    machine.states.map(({ name }) => name),
  );
  usePanelScope({ history: scene.path, edits: () => graphEdits(open) });
  return (
    <section className="panel" aria-label="State machine">
      <div className="toolbar">
        <Button look="quiet" icon="plus" onClick={(event) => chooseState(open, event)}>
          Add state
        </Button>
        <Button look="quiet" icon="sliders-horizontal" onClick={() => select(NOTHING)}>
          Parameters
        </Button>
        <IconButton icon="maximize" label="Frame all states" shortcut="F" onClick={view.frameAll} />
        <span className="grow" />
        <span className="faint clip">
          {(live?.object ?? item.object.id).slice(1)}#{id}
        </span>
      </div>
      <div className="machine-columns">
        <div className="machine-main">
          <Graph open={open} view={view} live={live} />
          {live && machine.parameters.length > 0 && <LiveValues live={live} machine={machine} />}
        </div>
        <Details open={open} />
      </div>
    </section>
  );
}

function machineOn({ object, component }: Omit<Item, 'address'>): string | undefined {
  const found = [component, ...object.components].find((each) => each?.type?.name === stateMachineType.name);
  return found && componentAddress(object.address, found.key);
}

/** The machine that was last selected, in the scene or in the running game, or else the scene's first. */
function useShownMachine(scene: ExpandedScene | undefined): Item | undefined {
  const editor = useEditor();
  const last = useRef<string>(undefined);
  const showsGame = useEditorState((state) => state.showsGame);
  const liveId = useStore(usePlayMode().inspector.store, ({ selected }) => selected?.id);
  useEditorState(selectionIn);
  if (!scene) return undefined;
  const [first = ''] = scene.withType(stateMachineType.name);
  const [inGame, fallback] = [showsGame ? scene.byId(liveId ?? '') : undefined, scene.get(first)];
  const candidates = [
    inGame && { object: inGame },
    selectedItems(editor, scene).at(-1),
    itemAt(scene, last.current ?? ''),
    fallback && { object: fallback },
  ];
  last.current = candidates.map((each) => each && machineOn(each)).find(Boolean);
  return itemAt(scene, last.current ?? '');
}

export function MachinePanel(): ReactNode {
  const editor = useEditor();
  const scene = useActiveScene();
  useEvents(editor.index.changes);
  const item = useShownMachine(scene);
  if (!scene || !item)
    return (
      <EmptyState
        icon="workflow"
        title="No state machine in this scene"
        hint="Select an object that has a sprite or an animator, and add a State Machine to it."
      />
    );
  const stored = bindItems(editor, scene, [item]);
  const [subject] = stored.subjects;
  if (
    !(['states', 'anyState', 'parameters'] as const).every((name) =>
      isShaped(subject.values[name] as Json, machineFields[name]),
    )
  )
    return (
      <EmptyState
        icon="workflow"
        title="This state machine has errors"
        hint="Properties shows each one beside its field."
      />
    );
  // What is missing from other components is found for the scene as a whole.
  const linked = editor.index
    .problemsOfFile(scene.path)
    .filter(({ object, component }) => object === item.object.id.slice(1) && component === item.component?.id);
  const problems = [...new Set([...problemsOf(stored.subjects), ...linked])];
  const binding = Object.assign(new Binding(editor, stored.owner, [{ ...subject, problems }], stored.field, ''), {
    targets: stored.targets,
  });
  return (
    <MachineEditor key={`${scene.path} ${scene.originOf(item.address)}`} scene={scene} item={item} binding={binding} />
  );
}

export function MachineSection(): ReactNode {
  const editor = useEditor();
  return (
    <div className="card-section">
      <Button icon="workflow" onClick={() => showPanel(editor, MACHINE_PANEL)}>
        Edit states in the graph
      </Button>
    </div>
  );
}
