import './import.css';
import { messageOf } from '@diorama/engine/base/problem';
import { type LibraryAnswer, shownAddress } from '@diorama/engine/import/library-address';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useSession } from '../../core/session';
import { call, readLibrary } from '../../host/server';
import { Button } from '../../ui/controls';
import { showDialog } from '../../ui/dialog';
import { Icon } from '../../ui/Icon';
import { chooseFolder } from '../folder-picker/choose-folder';

/** By address, why a library could not be had, or null once it is there. */
type Faults = Map<string, string | null>;

function LibraryList({ urls, close }: { urls: string[]; close(faults?: Faults): void }): ReactNode {
  const [faults, setFaults] = useState<Faults>(new Map());
  const [current, setCurrent] = useState<string>();
  const fetching = useRef<AbortController>(undefined);
  useEffect(() => () => fetching.current?.abort(), []);

  const obtain = async (folder?: string): Promise<void> => {
    fetching.current = new AbortController();
    const [{ signal }, known] = [fetching.current, new Map(faults)];
    for (const url of urls.filter((each) => known.get(each) !== null)) {
      setCurrent(url);
      const { fault } = await call('POST /api/import/library', { url, folder }, { signal }).catch((error) => ({
        fault: messageOf(error),
      }));
      if (signal.aborted) return;
      setFaults(new Map(known.set(url, fault)));
    }
    setCurrent(undefined);
    if (urls.every((url) => known.get(url) === null)) close(known);
  };
  const takeFromFolder = async (): Promise<void> => {
    const start = useSession.getState().session?.projectsDir ?? '';
    const folder = await chooseFolder({ title: 'Choose a folder of zips', start });
    if (folder !== undefined) await obtain(folder);
  };
  const iconOf = (url: string): string => {
    if (url === current) return 'hourglass';
    return faults.has(url) ? (faults.get(url) === null ? 'circle-check' : 'circle-x') : 'circle-dashed';
  };
  const isBusy = current !== undefined;
  return (
    <>
      <p>
        The project needs these libraries. Download them, or take them from a folder of zips. Their code will run in
        your game.
      </p>
      <div className="import-report">
        <ul className="import-libraries" aria-label="Libraries" aria-busy={isBusy}>
          {urls.map((url) => (
            <li key={url}>
              <Icon name={iconOf(url)} className={faults.get(url) && url !== current ? 'severity-error' : ''} />
              <span>
                {shownAddress(url)}
                {url !== current && <div className="severity-error">{faults.get(url)}</div>}
              </span>
            </li>
          ))}
        </ul>
      </div>
      <div className="dialog-buttons">
        <Button onClick={() => close()}>Cancel</Button>
        <Button onClick={() => close(faults)}>
          {[...faults.values()].includes(null) ? 'Go on without the rest' : 'Go on without'}
        </Button>
        <Button disabled={isBusy} onClick={takeFromFolder}>
          Take from a folder…
        </Button>
        <Button look="primary" autoFocus disabled={isBusy} onClick={() => obtain()}>
          Download
        </Button>
      </div>
    </>
  );
}

/** Asks about those that no earlier import has kept. */
export async function findLibraries(urls: readonly string[], cancel: () => void): Promise<LibraryAnswer[]> {
  const kept = await Promise.all(urls.map(readLibrary));
  const absent = urls.filter((_, i) => !kept[i]);
  const faults =
    absent.length > 0
      ? await showDialog<Faults>('Libraries', (close) => <LibraryList urls={absent} close={close} />, 640)
      : new Map();
  if (!faults) cancel();
  const answerFor = async (url: string, i: number): Promise<LibraryAnswer> =>
    kept[i] ??
    (await readLibrary(url)) ??
    `${faults?.get(url) ?? ''} Import again, and download it or take it from a folder of zips.`.trim();
  return Promise.all(urls.map(answerFor));
}
