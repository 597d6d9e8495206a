import '../../core/messages.css';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import type { ExportResult } from '@diorama/engine/host/api';
import type { Handshake } from '@diorama/engine/player/protocol';
import type { ReactNode } from 'react';
import type { Editor } from '../../core/editor';
import { revealProblem } from '../../core/navigation';
import { readExportScript } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { counted, formatBytes } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS, toast } from '../../ui/toast';

/** Runs the very script that was exported, in the same sandbox as play mode. */
async function preview({ session }: Editor): Promise<void> {
  const script = await readExportScript(session.project.id);
  const body = (close: () => void): ReactNode => (
    <>
      <iframe
        className="export-preview"
        title="Exported game"
        sandbox="allow-scripts"
        src={`${session.playerOrigin}/preview.html`}
        onLoad={({ currentTarget: frame }) => {
          frame.contentWindow?.postMessage({ type: 'preview', script } satisfies Handshake, '*');
          frame.focus();
        }}
      />
      <div className="dialog-buttons">
        <Button onClick={() => close()}>Close the preview</Button>
      </div>
    </>
  );
  await showDialog('The exported game', body, 960);
}

export function ExportSummary({
  editor,
  result,
  close,
}: {
  editor: Editor;
  result: ExportResult;
  close(): void;
}): ReactNode {
  const parts = result.parts.toSorted((a, b) => b.gzipBytes - a.gzipBytes);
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
            {formatBytes(result.bytes)} written, about {formatBytes(gzipBytes)} to download
          </strong>
          <p>{result.out}</p>
        </div>
      </div>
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
      <div className="export-capacity">
        {Object.entries(result.capacity).map(([scene, counts]) => (
          <p key={scene}>
            <strong>Room in {scene}:</strong>{' '}
            {Object.entries(counts)
              .map(([name, count]) => `${wordsOf(name).toLowerCase()} ${count}`)
              .join(', ')}
          </p>
        ))}
      </div>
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
