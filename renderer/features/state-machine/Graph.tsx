import { isWithinField } from '@diorama/engine/base/field-path';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { problemsOf } from '../../fields/binding';
import { Icon } from '../../ui/Icon';
import { NameInput } from '../../ui/NameInput';
import { TONE_ICONS } from '../../ui/toast';
import { ANY, type Edge, edgesOf, type GraphNode, NODE_SIZE } from './graph';
import {
  addStateAt,
  type GraphContext,
  pressBackground,
  pressNode,
  pressPort,
  type Sketch,
  showMenuAt,
} from './graph-gestures';
import type { LiveMachine } from './live-machine';
import { moveCommands, nodeOf, type OpenMachine, renameState } from './machine-edits';
import type { GraphView } from './use-graph-view';

const NUDGES: Record<string, Vec2 | undefined> = {
  ArrowLeft: [-10, 0],
  ArrowRight: [10, 0],
  ArrowUp: [0, -10],
  ArrowDown: [0, 10],
};

function StateNode({
  context,
  node,
  live,
  press,
}: {
  context: GraphContext;
  node: GraphNode;
  live?: LiveMachine;
  press(event: PointerEvent, act: () => void): void;
}): ReactNode {
  const { open, view } = context;
  const { index, name, place } = node;
  const { machine, selection, select } = open;
  const state = index === ANY ? undefined : machine.states[index];
  const isSelected = selection.nodes.includes(index);
  const isFirst = state && (machine.start === '' ? index === 0 : machine.start === name);
  const isActive = state !== undefined && live?.current === name;
  const problems = problemsOf(open.binding.subjects).filter(({ field = '' }) =>
    isWithinField(field, state ? `states[${index}]` : 'anyState'),
  );
  const detail = state && (state.directions === 'one' ? state.animation : `${state.directions} directions`);
  const [width, height] = NODE_SIZE;
  return (
    <div
      className="machine-node"
      style={{ left: place[0] - width / 2, top: place[1] - height / 2, width, height }}
      data-state={state?.name}
      data-any={!state}
      data-active={isActive}
      data-selected={isSelected}
    >
      {isSelected && selection.isRenaming ? (
        <NameInput
          label="State name"
          name={name}
          rename={(to) => renameState(open, index, to)}
          onDone={() => {
            select({ nodes: [index] });
            if (view.element.current?.contains(document.activeElement)) view.element.current.focus();
          }}
        />
      ) : (
        <button
          type="button"
          className="machine-body"
          aria-label={state ? `State ${name}` : name}
          aria-pressed={isSelected}
          aria-current={isActive}
          title={problems[0]?.message ?? (isFirst ? `It starts in ${name}` : name)}
          onPointerDown={(event) => press(event, () => pressNode(context, event, node))}
          onClick={(event) => event.detail === 0 && select({ nodes: [index] })}
          onDoubleClick={() => state && select({ nodes: [index], isRenaming: true })}
        >
          {isFirst && <Icon name="play" size={11} className="machine-first" />}
          <span className="grow">
            <strong className="clip">{name}</strong>
            {detail && detail !== name && <span className="clip faint">{detail}</span>}
          </span>
          {problems.length > 0 && (
            <Icon name={TONE_ICONS[problems[0].severity]} size={13} className={`severity-${problems[0].severity}`} />
          )}
        </button>
      )}
      {isActive && <span className="machine-phase" style={{ width: `${100 * (live?.phase ?? 0)}%` }} />}
      <span
        className="machine-port"
        title="Drag to a state to add a transition"
        onPointerDown={(event) => press(event, () => pressPort(context, event, node))}
      />
    </div>
  );
}

function SketchShape({ kind, from, to }: Sketch): ReactNode {
  const path = kind === 'link' ? `M${from} L${to}` : `M${from} H${to[0]} V${to[1]} H${from[0]} Z`;
  return <path className={`machine-${kind}`} d={path} />;
}

/** The states and transitions. In play, the present state and the transition that led to it light up. */
export function Graph({ open, view, live }: { open: OpenMachine; view: GraphView; live?: LiveMachine }): ReactNode {
  const [sketch, setSketch] = useState<Sketch>();
  const isSpaceHeld = useRef(false);
  const context = { open, view, sketch: setSketch };
  const { selection, select, nodes, binding } = open;

  /** The other buttons, and the left one with Space, pan wherever they are pressed. */
  const press = (event: PointerEvent, act: () => void): void => {
    event.stopPropagation();
    const { clientX, clientY, button } = event;
    if (button === 0 && !isSpaceHeld.current) act();
    else view.pan(event, () => button === 2 && showMenuAt(context, { clientX, clientY }));
  };
  const keyDown = (event: KeyboardEvent): void => {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    const nudge = NUDGES[event.key];
    if (event.code === 'Space') isSpaceHeld.current = true;
    if (!nudge && event.code !== 'KeyF') return;
    event.preventDefault();
    event.stopPropagation();
    const placeOf = (index: number): [number, Vec2] => [
      index,
      nodeOf(open, index).place.map((part, i) => part + (nudge?.[i] ?? 0)) as Vec2,
    ];
    if (nudge)
      binding.editor.edit(
        'Move state',
        moveCommands(open, new Map(selection.nodes.map(placeOf))),
        String(binding.owner),
      );
    else view.frameAll();
  };
  const releaseSpace = (): void => {
    isSpaceHeld.current = false;
  };
  const { arrival } = live ?? {};
  const wasTaken = ({ from, index }: Edge): boolean =>
    arrival?.transition === index &&
    (from === ANY ? arrival.isFromAny : !arrival.isFromAny && nodeOf(open, from).name === arrival.from);

  return (
    <div
      ref={view.element}
      className="machine-graph"
      role="application"
      aria-label="States"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrows, Space and F.
      tabIndex={0}
      style={{
        backgroundSize: `${20 * view.zoom}px ${20 * view.zoom}px`,
        backgroundPosition: `calc(50% - ${view.x * view.zoom}px) calc(50% - ${view.y * view.zoom}px)`,
      }}
      onPointerDown={(event) => press(event, () => pressBackground(context, event))}
      onDoubleClick={(event) => event.target === event.currentTarget && addStateAt(open, view.toGraph(event))}
      onContextMenu={(event) => event.preventDefault()}
      onKeyDown={keyDown}
      onKeyUp={({ code }) => code === 'Space' && releaseSpace()}
      onBlur={releaseSpace}
    >
      <div className="machine-plane" style={{ transform: `scale(${view.zoom}) translate(${-view.x}px, ${-view.y}px)` }}>
        <svg aria-hidden="true">
          {edgesOf(nodes).map((edge) => (
            <g
              key={`${edge.from} ${edge.index}`}
              className="machine-edge"
              data-edge={edge.label}
              data-selected={selection.edge?.from === edge.from && selection.edge.index === edge.index}
              data-taken={wasTaken(edge)}
              onPointerDown={(event) =>
                press(event, () => select({ nodes: [], edge: { from: edge.from, index: edge.index } }))
              }
            >
              <title>{edge.label}</title>
              <path className="reach" d={edge.path} />
              <path d={edge.path} />
              <polygon points="6,0 -5,5 -5,-5" transform={`translate(${edge.head}) rotate(${edge.angle})`} />
            </g>
          ))}
          {sketch && <SketchShape {...sketch} />}
        </svg>
        {nodes.map((node) => (
          <StateNode key={node.index} context={context} node={node} live={live} press={press} />
        ))}
      </div>
      {nodes.length === 1 && <p className="faint machine-hint">Double-click to add a state, or use Add state.</p>}
    </div>
  );
}
