import type { Editor } from './editor';

/** State that a later layer keeps for each open project. The result makes it on first use, and finds it after that. */
export function perEditor<State>(create: (editor: Editor) => State): (editor: Editor) => State {
  const states = new WeakMap<Editor, State>();
  return (editor) => {
    if (!states.has(editor)) states.set(editor, create(editor));
    return states.get(editor) as State;
  };
}
