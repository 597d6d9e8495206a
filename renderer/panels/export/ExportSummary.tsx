import { SCRIPT_FILE } from '@diorama/engine/bundle/page';
import '../../core/messages.css';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { ExportResult, SizePart } from '@diorama/engine/host/api';
import type { Handshake, PreviewFile } from '@diorama/engine/player/protocol';
import type { ReactNode } from 'react';
import type { Editor } from '../../core/editor';
import { revealProblem } from '../../core/navigation';
import { readExportFile } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { counted, formatBytes } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS, toast } from '../../ui/toast';

/** More rows than this would say little, and a large game has thousands of files. */
const MOST_PARTS = 50;
const MOST_SCENES = 20;

const bySize = (a: SizePart, b: SizePart): number => b.gzipBytes - a.gzipBytes;

/** Past the largest parts, files are added up by the folder at the top of their path. */
function shownParts(parts: readonly SizePart[]): SizePart[] {
  const sorted = parts.toSorted(bySize);
  const folders = new Map<string, SizePart[]>();
  for (const part of sorted.splice(MOST_PARTS)) {
    const folder = /^\/[^/]+(?=\/)/.exec(part.name)?.[0] ?? (part.kind === 'engine' ? part.name : 'the project');
    folders.get(folder)?.push(part) ?? folders.set(folder, [part]);
  }
  const sums = Array.from(folders, ([folder, files]): SizePart => {
    const total = (name: 'bytes' | 'gzipBytes'): number => files.reduce((sum, part) => sum + part[name], 0);
    const name = files.length === 1 ? files[0].name : `${counted(files.length, 'smaller file')} in ${folder}`;
    return { name, kind: files[0].kind, bytes: total('bytes'), gzipBytes: total('gzipBytes') };
  });
  return [...sorted, ...sums].sort(bySize);
}

/** Runs the very files that were exported, in the same sandbox as play mode. */
async function preview({ session }: Editor): Promise<void> {
  const read = (name: string): Promise<Blob> => readExportFile(session.project.id, name);
  const script = await (await read(SCRIPT_FILE)).text();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = async ({ data, ports: [answer] }): Promise<void> =>
    answer?.postMessage((await read(String(data)).catch(() => undefined)) satisfies PreviewFile);
  const body = (close: () => void): ReactNode => (
    <>
      <iframe
        className="export-preview"
        title="Exported game"
        sandbox="allow-scripts allow-pointer-lock"
        src={`${session.playerOrigin}/preview.html`}
        onLoad={({ currentTarget: frame }) => {
          frame.contentWindow?.postMessage({ type: 'preview', script } satisfies Handshake, '*', [port2]);
          frame.focus();
        }}
      />
      <div className="dialog-buttons">
        <Button onClick={() => close()}>Close the preview</Button>
      </div>
    </>
  );
  await showDialog('The exported game', body, 960);
  port1.close();
}

export function ExportSummary({
  editor,
  result,
  isServed,
  close,
}: {
  editor: Editor;
  result: ExportResult;
  /** A web server sends its files as they are. A zip is compressed already, and an app has a runtime too. */
  isServed: boolean;
  close(): void;
}): ReactNode {
  const parts = shownParts(result.parts);
  const capacities = Object.entries(result.capacity);
  const gzipBytes = parts.reduce((total, part) => total + part.gzipBytes, 0);
  const show = (problem: Problem): void => {
    close();
    revealProblem(editor, problem);
  };
  return (
    <>
      <div className="export-done" role="status">
        <Icon name="circle-check" size={22} />
        <div>
          <strong>
            {formatBytes(result.bytes)} exported
            {isServed && gzipBytes < result.bytes && `, about ${formatBytes(gzipBytes)} from a server that compresses`}
          </strong>
          <p>{result.out}</p>
          {result.writtenBytes < result.bytes && (
            <p>Of that, {formatBytes(result.writtenBytes)} had changed since the last export.</p>
          )}
        </div>
      </div>
      {result.notes.length > 0 && (
        <ul className="export-notes" aria-label="Notes">
          {result.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {result.problems.length > 0 && (
        <ul className="export-warnings" aria-label={counted(result.problems.length, 'warning')}>
          {Array.from(
            new Map(result.problems.map((problem) => [JSON.stringify(problem), problem])),
            ([key, problem]) => (
              <li key={key} className="message">
                <Icon name={TONE_ICONS[problem.severity]} className={`severity-${problem.severity}`} />
                <button type="button" className="message-text" onClick={() => show(problem)}>
                  {problem.message} <span className="faint">{problem.file}</span>
                </button>
              </li>
            ),
          )}
        </ul>
      )}
      <div className="export-tables">
        <table aria-label="Size">
          <thead>
            <tr>
              <th colSpan={2}>Part</th>
              <th>Size</th>
              <th>Gzipped</th>
            </tr>
          </thead>
          <tbody>
            {parts.map((part) => (
              <tr key={part.name}>
                <td className="clip" title={part.name}>
                  {part.name}
                </td>
                <td>
                  <div
                    className={`size-bar kind-${part.kind}`}
                    style={{ width: `${(100 * part.gzipBytes) / parts[0].gzipBytes}%` }}
                  />
                </td>
                <td>{formatBytes(part.bytes)}</td>
                <td>{formatBytes(part.gzipBytes)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <details className="export-capacity">
        <summary>The most that each scene can hold at once</summary>
        <p>If a scene that spawns things runs out, raise Max counts in the project's settings.</p>
        {capacities.slice(0, MOST_SCENES).map(([scene, counts]) => (
          <p key={scene}>
            <strong>{scene}:</strong>{' '}
            {Object.entries(counts)
              .map(([name, count]) => `${wordsOf(name).toLowerCase()} ${count}`)
              .join(', ')}
          </p>
        ))}
        {capacities.length > MOST_SCENES && <p>And {counted(capacities.length - MOST_SCENES, 'more scene')}.</p>}
      </details>
      <div className="dialog-buttons">
        <Button icon="play" onClick={() => preview(editor).catch((error) => toast('error', messageOf(error)))}>
          Preview
        </Button>
        <Button look="primary" autoFocus onClick={close}>
          Done
        </Button>
      </div>
    </>
  );
}
