import { counted } from '../../ui/format';
import './folder-picker.css';
import { hasSuffix } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { Listing } from '@diorama/engine/host/api';
import { type MouseEvent, type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { call } from '../../host/server';
import { shell } from '../../host/shell';
import { Button, IconButton } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';

interface FolderRequest {
  title: string;
  start: string;
  /** Only a folder that holds a project can be chosen. */
  wantsProject?: boolean;
  /** A file with one of these endings can be chosen too. */
  fileSuffixes?: string[];
  hint?: string;
}

/** One click enters a folder, so the second half of a double click would land on a row of the next. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

function FolderBrowser({ request, close }: { request: FolderRequest; close(dir?: string): void }): ReactNode {
  const [listing, setListing] = useState<Listing>();
  const [typed, setTyped] = useState(request.start);
  const [fault, setFault] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  const browse = useCallback(async (dir: string): Promise<Listing | undefined> => {
    const input = field.current;
    const textBefore = input?.value;
    try {
      const found = await call('GET /api/browse', { dir });
      setListing(found);
      // The answer must not undo what was typed while it was on its way, nor a selection that is about to be typed over.
      if (input && input.value === textBefore) {
        const isSelected = input === document.activeElement && input.selectionStart !== input.selectionEnd;
        flushSync(() => setTyped(found.dir));
        if (isSelected) input.select();
      }
      setFault(undefined);
      return found;
    } catch (error) {
      setFault(messageOf(error));
      return undefined;
    }
  }, []);
  useEffect(() => void browse(request.start), [browse, request]);

  const choose = async (): Promise<void> => {
    if (hasSuffix(typed, request.fileSuffixes ?? [])) {
      close(typed);
      return;
    }
    const found = await browse(typed);
    if (found?.isProject || (found && !request.wantsProject)) close(found.dir);
    else if (found) setFault('This folder has no diorama.json. Go into a folder that is marked as a project.');
  };
  const files = listing?.files.filter((name) => hasSuffix(name, request.fileSuffixes ?? [])) ?? [];
  const separator = listing?.dir.startsWith('/') ? '/' : '\\';
  return (
    <>
      {request.hint && <p>{request.hint}</p>}
      <div className="dialog-row">
        <IconButton
          icon="arrow-up"
          label="Go to the parent folder"
          disabled={!listing?.parent}
          onClick={() => browse(listing?.parent ?? '')}
        />
        <input
          ref={field}
          className="input grow"
          aria-label="Folder"
          value={typed}
          spellCheck={false}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) =>
            event.key === 'Enter' && (hasSuffix(typed, request.fileSuffixes ?? []) ? close(typed) : browse(typed))
          }
        />
      </div>
      <div key={listing?.dir} className="folder-list" onClickCapture={ignoreSecondClick}>
        {listing?.folders.map(({ name, dir, isProject }) => (
          <button
            key={dir}
            type="button"
            className="menu-item"
            onClick={() => (isProject && request.wantsProject ? close(dir) : browse(dir))}
          >
            <Icon name={isProject ? 'clapperboard' : 'folder'} className={isProject ? 'card-icon' : 'faint'} />
            <span className="clip">{name}</span>
            {isProject && <span className="count">Project</span>}
          </button>
        ))}
        {files.map((name) => (
          <button
            key={name}
            type="button"
            className="menu-item"
            onClick={() => close(joinPath(separator, listing?.dir ?? '', name))}
          >
            <Icon name="file-input" className="card-icon" />
            <span className="clip">{name}</span>
          </button>
        ))}
        {listing?.folders.length === 0 && files.length === 0 && (
          <p>This folder has {counted(listing.files.length, 'file')}, and no folders.</p>
        )}
      </div>
      {fault && <p className="severity-error">{fault}</p>}
      <div className="dialog-buttons">
        <Button onClick={() => close()}>Cancel</Button>
        <Button look="primary" onClick={choose}>
          {request.wantsProject ? 'Open' : 'Choose this folder'}
        </Button>
      </div>
    </>
  );
}

/** The system's own dialog in Electron, and one in the page elsewhere. */
export async function chooseFolder(request: FolderRequest): Promise<string | undefined> {
  if (shell) return (await shell.chooseFolder({ title: request.title, defaultPath: request.start })) ?? undefined;
  return chooseSource(request);
}

/** Always in the page, since no system's dialog takes a file or a folder alike. */
export function chooseSource(request: FolderRequest): Promise<string | undefined> {
  return showDialog<string>(request.title, (close) => <FolderBrowser request={request} close={close} />, 540);
}

export function joinPath(separator: string, dir: string, name: string): string {
  return dir.endsWith(separator) ? dir + name : dir + separator + name;
}

interface FolderFieldProps {
  label: string;
  dir: string;
  /** For a field that may be empty: what it then shows, and where Browse starts. */
  placeholder?: string;
  start?: string;
  onChange(dir: string): void;
}

export function FolderField({ label, dir, placeholder, start = '', onChange }: FolderFieldProps): ReactNode {
  return (
    <div className="dialog-field">
      {label}
      <div className="dialog-row">
        <input
          className="input"
          aria-label={label}
          value={dir}
          placeholder={placeholder}
          spellCheck={false}
          onChange={(event) => onChange(event.target.value)}
        />
        <Button onClick={async () => onChange((await chooseFolder({ title: label, start: dir || start })) ?? dir)}>
          Browse…
        </Button>
      </div>
    </div>
  );
}
