import './debug.css';
import { clamp } from '@diorama/engine/base/math/scalar';
import type { Variable } from '@diorama/engine/player/inspection/debug-protocol';
import { type FormEvent, type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useEditor } from '../../core/context';
import { Icon } from '../../ui/Icon';
import { playModeOf } from '../play-mode';
import { debuggerOf } from './debug-controller';

const MAX_LISTED = 50;

/** A table takes a line for each child. */
function describeResult({ kind, text, children = [], unlisted = 0 }: Variable): string {
  if (kind !== 'table' || !text.includes('…')) return text;
  const rest = children.length + unlisted - MAX_LISTED;
  const lines = children.slice(0, MAX_LISTED).map((child) => `  ${child.name} = ${child.text}`);
  return ['{', ...lines, ...(rest > 0 ? [`  and ${rest} more`] : []), '}'].join('\n');
}

/** Under the console while a game plays. It evaluates in the debugger's call, or else in the selected object's script. */
export function ConsolePrompt(): ReactNode {
  const editor = useEditor();
  const { play, inspector } = playModeOf(editor);
  const debug = debuggerOf(editor);
  const isPlaying = useStore(play.store, ({ mode }) => mode !== 'stopped');
  const selected = useStore(inspector.store, (state) => state.selected);
  const call = useStore(debug.store, ({ inspection, level }) => inspection?.stack[level]);
  const [typed, setTyped] = useState('');
  const history = useRef({ lines: [] as string[], at: 0 }).current;
  if (!isPlaying) return null;

  const submit = async (event: FormEvent): Promise<void> => {
    event.preventDefault();
    const expression = typed.trim();
    if (expression === '') return;
    history.at = history.lines.push(expression);
    setTyped('');
    editor.console.add('note', [`> ${expression}`]);
    if (!call && !selected)
      return editor.console.add('warning', ['Select an object with a script in the outline first.']);
    const result = await (call || !selected
      ? debug.evaluate(expression)
      : debug.ask('evaluate', { ...selected, expression }));
    if (result) editor.console.add(result.kind === 'error' ? 'warning' : 'info', [describeResult(result)]);
  };
  const recall = (event: KeyboardEvent): void => {
    const stride = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (stride === undefined) return;
    event.preventDefault();
    history.at = clamp(history.at + stride, 0, history.lines.length);
    setTyped(history.lines[history.at] ?? '');
  };
  const script = selected && `${selected.id}${selected.component === undefined ? '' : `#${selected.component}`}`;
  const place = call ? `${call.name}, at line ${debug.inEditor(call).line}` : script;
  return (
    <form className="console-prompt" onSubmit={submit}>
      <Icon name="chevron-right" size={13} className="faint" />
      <input
        aria-label="Evaluate"
        placeholder={place ? `Evaluate in ${place}` : 'Select an object to evaluate in its script'}
        spellCheck={false}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={recall}
      />
    </form>
  );
}
