import './debug.css';
import * as monaco from 'monaco-editor/editor';
import type { CodeExtension } from '../../panels/code/code-extensions';
import { anchorOf, openMenu } from '../../ui/menu';
import { breakpointsOf, isDebuggable } from './breakpoint-list';
import { breakpointMenu, markClassOf } from './breakpoint-menu';
import { cursorOf } from './debug-actions';
import { debuggerOf, type Place } from './debug-controller';
import { registerValueHovers } from './value-hovers';

type Decoration = monaco.editor.IModelDeltaDecoration;

const { GUTTER_GLYPH_MARGIN, GUTTER_LINE_NUMBERS } = monaco.editor.MouseTargetType;

const onLine = (line: number, options: Decoration['options']): Decoration => ({
  range: new monaco.Range(line, 1, line, 1),
  options,
});

/** The debugger's part of a code editor: breakpoints in the gutter, the line that it has stopped at, and hover values. */
export const addCodeMarks: CodeExtension = (editor, view, path) => {
  if (!isDebuggable(path)) return () => {};
  const [list, debug] = [breakpointsOf(editor), debuggerOf(editor)];
  const decorations = view.createDecorationsCollection();
  let pointedLine: number | undefined;

  const stopMarks = (): Decoration[] => {
    const { stop, inspection, level } = debug.store.getState();
    const places: [Place | undefined, string][] = [
      [stop?.place, stop?.reason === 'error' ? 'is-error' : 'is-current'],
      [level > 0 ? inspection?.stack[level] : undefined, 'is-caller'],
    ];
    return places.flatMap(([place, kind]) =>
      place?.file === path
        ? onLine(debug.inEditor(place).line, {
            isWholeLine: true,
            className: `stop-line ${kind}`,
            linesDecorationsClassName: `stop-arrow ${kind}`,
          })
        : [],
    );
  };
  const paint = (): void => {
    const own = list.shown.filter(({ file }) => file === path);
    const marks = own.map((each) => {
      const text = [each.condition && `when ${each.condition}`, each.message && `print ${each.message}`].filter(
        Boolean,
      );
      const glyphMarginHoverMessage = text.map((line) => ({ value: `\`\`\`\`\`text\n${line}\n\`\`\`\`\`` }));
      return onLine(each.line, { glyphMarginClassName: markClassOf(each), glyphMarginHoverMessage });
    });
    if (pointedLine !== undefined && own.every(({ line }) => line !== pointedLine))
      marks.push(onLine(pointedLine, { glyphMarginClassName: 'breakpoint-mark is-offer' }));
    decorations.set([...marks, ...stopMarks()]);
  };
  const reveal = ({ file, line }: Place): void => {
    if (file !== path) return;
    // A tab that has just come to the front has not been measured yet.
    view.layout();
    view.revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate);
    if (!view.hasTextFocus())
      view.setPosition({ lineNumber: line, column: view.getModel()?.getLineFirstNonWhitespaceColumn(line) || 1 });
  };
  const gutterLineOf = ({ target }: monaco.editor.IEditorMouseEvent, ...types: number[]): number | undefined =>
    types.includes(target.type) ? target.position?.lineNumber : undefined;
  const point = (line: number | undefined): void => {
    if (line === pointedLine) return;
    pointedLine = line;
    paint();
  };
  const readCursor = (): Place => ({ file: path, line: view.getPosition()?.lineNumber ?? 1 });
  const offerCursor = (): void => {
    cursorOf(editor).read = readCursor;
  };

  const listeners = [
    view.onMouseDown((event) => {
      const line = gutterLineOf(event, GUTTER_GLYPH_MARGIN);
      if (line !== undefined && event.event.leftButton) list.toggle(path, line);
    }),
    view.onContextMenu((event) => {
      const line = gutterLineOf(event, GUTTER_GLYPH_MARGIN, GUTTER_LINE_NUMBERS);
      if (line === undefined) return;
      event.event.preventDefault();
      openMenu(anchorOf(event.event.browserEvent), breakpointMenu(editor, list.at(path, line)));
    }),
    view.onMouseMove((event) => point(gutterLineOf(event, GUTTER_GLYPH_MARGIN, GUTTER_LINE_NUMBERS))),
    view.onMouseLeave(() => point(undefined)),
    view.onDidFocusEditorText(offerCursor),
    view.onDidChangeModelContent(() => queueMicrotask(paint)),
    registerValueHovers(debug, view, path),
  ];
  const subscriptions = [
    list.store.subscribe(paint),
    debug.store.subscribe(
      ({ stop, level }, previous) => (stop !== previous.stop || level !== previous.level) && paint(),
    ),
    debug.reveals.subscribe(reveal),
  ];
  paint();
  if (view.hasTextFocus()) offerCursor();
  const { stop, inspection, level } = debug.store.getState();
  const shown = level > 0 ? inspection?.stack[level] : stop?.place;
  if (shown) reveal(debug.inEditor(shown));
  return () => {
    for (const listener of listeners) listener.dispose();
    for (const unsubscribe of subscriptions) unsubscribe();
    if (cursorOf(editor).read === readCursor) cursorOf(editor).read = undefined;
  };
};
