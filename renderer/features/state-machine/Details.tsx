import { machineFields, stateFields, transitionFields } from '@diorama/engine/features/state-machine/fields';
import type { ReactNode } from 'react';
import { FieldRows } from '../../fields/FieldRows';
import { ProblemNotes } from '../../fields/ProblemNotes';
import { Button, IconButton } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { anchorOf } from '../../ui/menu';
import { NameInput } from '../../ui/NameInput';
import { TONE_ICONS } from '../../ui/toast';
import { ANY, describeTransition, type EdgeId } from './graph';
import { chooseTarget } from './graph-gestures';
import {
  bindEdge,
  bindNode,
  nodeOf,
  type OpenMachine,
  raiseTransition,
  removeSelected,
  renameState,
  startIn,
} from './machine-edits';

const { name: _name, transitions: _transitions, ...STATE_ROWS } = stateFields;

function TransitionList({ open, from }: { open: OpenMachine; from: number }): ReactNode {
  return (
    <>
      <div className="field-section">Transitions, in order</div>
      {Array.from(nodeOf(open, from).transitions.entries(), ([index, transition]) => {
        const [problem] = bindEdge(open, { from, index }).problems;
        return (
          <div key={index} className="machine-transition">
            <button
              type="button"
              className="grow"
              title={problem?.message}
              onClick={() => open.select({ nodes: [], edge: { from, index } })}
            >
              <Icon
                name={problem ? TONE_ICONS[problem.severity] : 'arrow-right'}
                size={13}
                className={problem && `severity-${problem.severity}`}
              />
              <span className="clip">
                {transition.to} <span className="faint">{describeTransition(transition)}</span>
              </span>
            </button>
            {index > 0 && (
              <IconButton
                small
                icon="arrow-up"
                label={`Try ${transition.to} earlier`}
                onClick={() => raiseTransition(open, { from, index })}
              />
            )}
          </div>
        );
      })}
      <Button look="quiet" icon="plus" onClick={(event) => chooseTarget(open, anchorOf(event.currentTarget), from)}>
        Add transition
      </Button>
    </>
  );
}

function StateDetails({ open, index }: { open: OpenMachine; index: number }): ReactNode {
  const binding = bindNode(open, index);
  return (
    <>
      <header>
        <NameInput label="Name" name={nodeOf(open, index).name} rename={(to) => renameState(open, index, to)} />
        <IconButton small icon="play" label="Start in this state" onClick={() => startIn(open, index)} />
        <IconButton small icon="trash" label="Remove state" onClick={() => removeSelected(open, open.selection)} />
      </header>
      <ProblemNotes problems={binding.child('name', stateFields.name).problems} />
      <FieldRows parent={binding} fields={STATE_ROWS} />
      <TransitionList open={open} from={index} />
    </>
  );
}

function TransitionDetails({ open, edge }: { open: OpenMachine; edge: EdgeId }): ReactNode {
  return (
    <>
      <header>
        <strong className="clip grow">From {nodeOf(open, edge.from).name}</strong>
        <IconButton small icon="trash" label="Remove transition" onClick={() => removeSelected(open, open.selection)} />
      </header>
      <FieldRows parent={bindEdge(open, edge)} fields={transitionFields} />
    </>
  );
}

/** The fields of what is selected in the graph, or else the parameters. */
export function Details({ open }: { open: OpenMachine }): ReactNode {
  const { nodes, edge } = open.selection;
  let content = <FieldRows parent={open.binding} fields={{ parameters: machineFields.parameters }} />;
  if (edge) content = <TransitionDetails open={open} edge={edge} />;
  else if (nodes.length === 1 && nodes[0] === ANY) content = <TransitionList open={open} from={ANY} />;
  else if (nodes.length === 1) content = <StateDetails open={open} index={nodes[0]} />;
  // Something half typed must not carry over to the next selection.
  return (
    <aside key={`${nodes} ${edge?.from} ${edge?.index}`} className="machine-details" aria-label="Details">
      {content}
    </aside>
  );
}
