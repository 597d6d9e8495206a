import { parseFieldPath } from '@diorama/engine/base/field-path';
import { isJsonArray } from '@diorama/engine/base/json';
import type { Subject } from '@diorama/engine/player/inspection/debug-protocol';
import type { MouseEvent, ReactNode } from 'react';
import type { Binding } from '../../fields/binding';
import { IconButton } from '../../ui/controls';
import { anchorOf, type MenuEntry, openMenu } from '../../ui/menu';
import type { LiveSelection } from '../live-rows';
import { useDebugger } from './debug-controller';

interface WhyButtonProps {
  subject: Subject;
  label: string;
  isNumber?: boolean;
  /** The names of the numbers that it is made of. */
  parts?: readonly string[];
}

/** Beside a value of the running game: asks what last changed it or a part of it, or plots it. */
export function WhyButton({ subject, label, isNumber, parts = [] }: WhyButtonProps): ReactNode {
  const debug = useDebugger();
  const partOf = (name: string): Subject => ({ ...subject, path: [...subject.path, name] });
  const plot = (name: string, plotted: Subject): MenuEntry => ({
    label: name,
    icon: 'chart-line',
    run: () => debug.plot(plotted),
  });
  const plots = isNumber
    ? [plot('Plot on the Timeline', subject)]
    : parts.map((name) => plot(`Plot ${name.toUpperCase()} on the Timeline`, partOf(name)));
  const entries: MenuEntry[] = [
    { label: 'Why Is This So?', icon: 'circle-question-mark', run: () => debug.why(subject) },
    ...parts.map((name) => ({ label: `Why Is ${name.toUpperCase()} So?`, run: () => debug.why(partOf(name)) })),
    ...(plots.length > 0 ? ['separator' as const, ...plots] : []),
  ];
  const open = (event: MouseEvent): void => openMenu(anchorOf(event.currentTarget), entries);
  return (
    <IconButton
      small
      className="why-button"
      icon="circle-question-mark"
      label="Why is this so?"
      aria-description={label}
      aria-haspopup="menu"
      onPointerDown={(event) => event.stopPropagation()}
      onClick={open}
    />
  );
}

/** For a row of live Properties. */
export function whyOfField(target: LiveSelection, { field, path, label, value }: Binding): ReactNode {
  const isNumbers = isJsonArray(value) && value.length <= 4 && value.every((part) => typeof part === 'number');
  const names = field.kind === 'color' ? 'rgba' : 'xyzw';
  const hasAxes = isNumbers && (field.kind === 'vector' || field.kind === 'color' || field.kind === 'rotation');
  return (
    <WhyButton
      subject={{ ...target, path: parseFieldPath(path).map(String) }}
      label={label}
      isNumber={typeof value === 'number' || typeof value === 'boolean'}
      parts={hasAxes ? [...names.slice(0, value.length)] : []}
    />
  );
}
