import { hasSuffix, IMAGE_SUFFIXES, pathFault } from '@diorama/engine/base/paths';
import { decodeLeniently } from '@diorama/engine/base/text';
import { isDocumentPath } from '@diorama/engine/document/io/project-file';
import { type Version, versionBeside } from '@diorama/engine/host/versions';
import { pictureUrlOf } from '@diorama/engine/render/image-decoding';
import { lazy, type ReactNode, Suspense, useCallback, useEffect, useState } from 'react';
import { compareWith } from '../../core/comparison';
import { useEditor } from '../../core/context';
import type { Editor } from '../../core/editor';
import { restoreVersion } from '../../core/local-history';
import { call, readVersion } from '../../host/server';
import { Button, EmptyState } from '../../ui/controls';
import { formatBytes } from '../../ui/format';
import { useEvents } from '../../ui/hooks';
import { useLoaded } from './use-loaded';

type Bytes = Uint8Array<ArrayBuffer>;

/** Larger files are only measured, since comparing them would hold up the editor at each edit. */
const MAX_COMPARED_BYTES = 20_000_000;

// Monaco is most of the editor's weight, so it loads with the first text that is compared.
const TextDifference = lazy(async () => ({ default: (await import('./TextDifference')).TextDifference }));

/** The file as the editor has it, saved or not. */
async function currentBytes({ project, disk }: Editor, path: string): Promise<Bytes | undefined> {
  if (!project.files.has(path)) return undefined;
  const text = project.textOf(path);
  return text === undefined ? disk.readAsset(path) : new TextEncoder().encode(text);
}

/** The text that a file had when the version was kept. */
async function textBeside({ session, disk }: Editor, version: Version, path: string): Promise<string> {
  const projectId = session.project.id;
  const kept =
    path === version.path
      ? version
      : versionBeside((await call('GET /api/history', undefined, { projectId })).versions, version, path);
  return decodeLeniently(await (kept ? readVersion(projectId, kept.id) : disk.readAsset(path)));
}

function Picture({ caption, bytes }: { caption: string; bytes: Bytes | undefined }): ReactNode {
  const [url, setUrl] = useState<string>();
  const [size, setSize] = useState('');
  useEffect(() => {
    const made = bytes && pictureUrlOf(bytes);
    setUrl(made);
    return () => void (made && URL.revokeObjectURL(made));
  }, [bytes]);
  return (
    <figure className="version-picture">
      <div className="checker">
        {url && (
          <img
            src={url}
            alt={caption}
            draggable={false}
            onLoad={({ currentTarget: image }) => setSize(`${image.naturalWidth} × ${image.naturalHeight}`)}
            onError={() => setSize('damaged')}
          />
        )}
      </div>
      <figcaption className="clip">
        {caption} <span className="faint">{bytes ? `${size}, ${formatBytes(bytes.length)}` : 'deleted'}</span>
      </figcaption>
    </figure>
  );
}

function Difference({ path, old, now }: { path: string; old: Bytes; now: Bytes | undefined }): ReactNode {
  const { registry } = useEditor().project;
  if (hasSuffix(path, IMAGE_SUFFIXES))
    return (
      <div className="version-pictures">
        <Picture caption="This version" bytes={old} />
        <Picture caption="Now" bytes={now} />
      </div>
    );
  // Git tells text from other files in the same way.
  if (isDocumentPath(registry, path) || !old.subarray(0, 8000).includes(0))
    return (
      <Suspense>
        <TextDifference path={path} old={decodeLeniently(old)} now={decodeLeniently(now ?? old)} />
      </Suspense>
    );
  const hint = `This version has ${formatBytes(old.length)}. ${now ? `The file now has ${formatBytes(now.length)}.` : ''}`;
  return <EmptyState icon="file" title="This kind of file cannot be compared" hint={hint} />;
}

/** How one version differs from the file as it is now, and the way to restore it. */
export function VersionView({ version }: { version: Version }): ReactNode {
  const editor = useEditor();
  const { project } = editor;
  const { id, path } = version;
  const isCompared = version.bytes <= MAX_COMPARED_BYTES;
  useEvents(project.historyChanges);
  const file = project.files.get(path);
  const loadOld = useCallback(
    async () => (isCompared ? readVersion(editor.session.project.id, id) : undefined),
    [editor, id, isCompared],
  );
  const loadNow = useCallback(
    async () => ({ bytes: isCompared ? await currentBytes(editor, path) : undefined }),
    [editor, path, isCompared],
  );
  const old = useLoaded(loadOld);
  const now = useLoaded(loadNow, `${project.history.versionOf(path)} ${file?.kind === 'asset' ? file.stamp : !file}`);
  const [then, current] = [old.value, now.value?.bytes];
  const isSame = !!then && then.length === current?.length && then.every((byte, i) => byte === current[i]);
  const failure = old.failure ?? now.failure;
  // A hidden file, such as `.gitattributes`, is no part of the project in the editor.
  const isHidden = !file && pathFault(path) !== undefined;
  let note = file ? (isSame ? 'is the same now' : 'from this version to now') : 'is no longer in the project';
  if (isHidden) note = `can be restored with "diorama history --restore ${id}"`;
  const showInScene = (): Promise<void> =>
    compareWith(editor, path, 'a version in Local History', (each) => textBeside(editor, version, each));
  return (
    <section className="panel" aria-label="Chosen version">
      <div className="toolbar version-toolbar">
        <span className="version-name grow">
          <span className="clip" title={path}>
            {path}
          </span>
          <small className="faint">{note}</small>
        </span>
        {file?.kind === 'scene' && (
          <Button icon="git-compare" onClick={showInScene}>
            Show in Scene
          </Button>
        )}
        <Button icon="rotate-ccw-clock" disabled={isSame || isHidden} onClick={() => restoreVersion(editor, version)}>
          Restore
        </Button>
      </div>
      {failure && <EmptyState icon="file-x" title="This version cannot be shown" hint={failure} />}
      {!isCompared && (
        <EmptyState icon="file" title="Too large to compare" hint={`This version has ${formatBytes(version.bytes)}.`} />
      )}
      {then && now.value && <Difference path={path} old={then} now={current} />}
    </section>
  );
}
