import { scrollToField } from '../../fields/FieldRows';

import './atlas.css';
import type { Atlas, Frame } from '@diorama/engine/assets/atlas/atlas';
import { placeOfEvent } from '@diorama/engine/assets/atlas/frame-edits';
import type { JsonObject } from '@diorama/engine/base/json';
import { fileNameOf, folderOf } from '@diorama/engine/base/paths';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import { type MouseEvent, type ReactNode, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useEditor, useFileChanges } from '../../core/context';
import { inspectFile } from '../../core/navigation';
import { Thumbnail } from '../../core/Thumbnail';
import { usePanelScope } from '../../core/use-scope';
import { usePreferences } from '../../host/preferences';
import { Button, EmptyState, IconButton } from '../../ui/controls';
import { useDropZone } from '../../ui/drag-drop';
import { counted } from '../../ui/format';
import { anchorOf, openMenu } from '../../ui/menu';
import { openPicker, type PickerItem } from '../../ui/picker';
import { PackedBoard, SourceBoard } from './AtlasBoards';
import { addImages, addSheet, editList, folderItems, newPictures, promptAnimation } from './atlas-edits';
import { type AtlasSelection, atlasEdits, NOTHING_SELECTED } from './atlas-scope';
import { PlayingClip } from './FramePicture';
import { FrameStrip } from './FrameStrip';
import { atlasAt, type Pictures, usePictures } from './use-atlas';

interface AnimationsProps {
  path: string;
  atlas: Atlas;
  pictures: Pictures;
  picked: string[];
  /** The index of the selected animation. */
  chosen: number | undefined;
  select(selection: AtlasSelection): void;
}

function Animations({ path, atlas, pictures, picked, chosen, select }: AnimationsProps): ReactNode {
  const editor = useEditor();
  const mayAnimate = usePreferences((state) => state.animatePreview);
  const isGameRunning = useStore(editor.store, (state) => state.isGameRunning);
  const menuOf = (index: number): Parameters<typeof openMenu>[1] => [
    {
      label: 'Use the Picked Frames',
      icon: 'replace',
      disabled: picked.length === 0,
      run: () =>
        editList(editor, path, 'Set frames', 'animations', (items) => {
          const { durations: _, events, ...rest } = items[index] as JsonObject;
          const isKept = (_: unknown, k: number): boolean =>
            placeOfEvent(picked, atlas.data.animations[index].events[k]) >= 0;
          const kept = Array.isArray(events) ? events.filter(isKept) : [];
          return items.with(index, { ...rest, frames: picked, ...(kept.length > 0 && { events: kept }) });
        }),
    },
    {
      label: 'Time It by FPS',
      icon: 'timer',
      disabled: atlas.data.animations[index].durations.length === 0,
      run: () =>
        editor.edit(
          'Remove durations',
          [{ op: 'resetData', file: path, field: `animations[${index}].durations` }],
          path,
        ),
    },
    {
      label: 'Remove',
      icon: 'trash',
      run() {
        editList(editor, path, 'Remove animation', 'animations', (items) => items.toSpliced(index, 1));
        select(NOTHING_SELECTED);
      },
    },
  ];
  return (
    <aside className="atlas-animations" aria-label="Animations">
      <Button
        look="primary"
        icon="plus"
        disabled={picked.length === 0}
        onClick={() => promptAnimation(editor, path, picked, () => select(NOTHING_SELECTED))}
      >
        New animation
      </Button>
      <p className="faint">
        {picked.length === 0
          ? 'Click frames in order to pick them. Shift picks a range.'
          : `${picked.length} picked. Escape clears them.`}
      </p>
      {atlas.data.animations.map(({ name, frames, playback }, index) => {
        const clip = atlas.clips.get(name);
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: two may have one name while it is being typed.
          <div key={index} className="atlas-animation">
            <button
              type="button"
              title="Pick its frames"
              aria-pressed={index === chosen}
              onClick={() => {
                select({ frames, animation: index });
                scrollToField(`animations[${index}].name`);
              }}
            >
              <span className="checker">
                {clip && (
                  <PlayingClip
                    atlas={atlas}
                    clip={clip}
                    pictures={pictures}
                    size={64}
                    isPlaying={mayAnimate && !isGameRunning}
                  />
                )}
              </span>
              <span>
                <strong className="clip">{name}</strong>
                <span className="clip faint">{counted(frames.length, 'frame')}</span>
                <span className="clip faint">{wordsOf(playback)}</span>
              </span>
            </button>
            <IconButton
              small
              icon="ellipsis"
              label={`More for ${name}`}
              onClick={(event) => openMenu(anchorOf(event.currentTarget), menuOf(index))}
            />
          </div>
        );
      })}
    </aside>
  );
}

export function AtlasView({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  const element = useRef<HTMLDivElement>(null);
  // While a value is being typed and is not yet sound, the last sound atlas stays in view.
  const lastSound = useRef<Atlas>(undefined);
  const atlas = atlasAt(editor, path) ?? lastSound.current;
  lastSound.current = atlas;
  const pictures = usePictures(atlas);
  const [isPacked, setPacked] = useState(false);
  const [selection, select] = useState(NOTHING_SELECTED);
  const setPicked = (frames: string[]): void => select({ frames });
  const names = atlas?.frames.map(({ name }) => name) ?? [];
  const picked = selection.frames.filter((name) => names.includes(name));
  usePanelScope({ history: path, edits: () => (atlas ? atlasEdits({ editor, path, atlas, select }, selection) : {}) });

  useDropZone(element, {
    offer(cargo) {
      if (cargo.kind !== 'files') return undefined;
      const inFolders = [...editor.project.files.keys()].filter((file) => cargo.paths.includes(folderOf(file)));
      const paths = newPictures(editor, path, [...cargo.paths, ...inFolders]);
      if (paths.length === 0) return { hint: 'An atlas takes pictures that it does not have yet' };
      const drop = (): void => {
        addImages(editor, path, paths);
        inspectFile(editor, path);
      };
      return { hint: paths.length === 1 ? 'Add to the atlas' : `Add ${paths.length} images`, drop };
    },
  });
  const choose = (
    event: MouseEvent,
    placeholder: string,
    add: (image: string) => void,
    takesFolders: boolean,
  ): void => {
    const paths = newPictures(editor, path, editor.project.files.keys());
    const itemOf = (image: string): PickerItem => ({
      label: fileNameOf(image),
      detail: folderOf(image),
      icon: <Thumbnail editor={editor} path={image} size={16} />,
      run: () => add(image),
    });
    const items = [...(takesFolders ? folderItems(editor, path, paths) : []), ...paths.map(itemOf)];
    openPicker({
      anchor: anchorOf(event.currentTarget),
      placeholder,
      empty: 'The project has no other pictures.',
      items,
    });
  };
  const onPick = ({ name }: Frame, { shiftKey }: MouseEvent): void => {
    const [from, to] = [names.indexOf(picked.at(-1) ?? name), names.indexOf(name)];
    const range = from < to ? names.slice(from + 1, to + 1) : names.slice(to, from).reverse();
    if (shiftKey && range.length > 0) setPicked([...new Set([...picked, ...range])]);
    else setPicked(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]);
  };
  const damaged = [...new Set(atlas?.frames.map(({ image }) => image))].filter(
    (image) => pictures && !pictures.has(image),
  );
  const Board = isPacked ? PackedBoard : SourceBoard;

  return (
    <section ref={element} className="panel atlas" aria-label="Atlas" onPointerDown={() => inspectFile(editor, path)}>
      <div className="toolbar">
        <Button
          look="quiet"
          icon="image-plus"
          onClick={(event) => choose(event, 'Add an image', (image) => addImages(editor, path, [image]), true)}
        >
          Add images
        </Button>
        <Button
          look="quiet"
          icon="grid-3x3"
          onClick={(event) => choose(event, 'Slice a sheet', (image) => addSheet(editor, path, image), false)}
        >
          Slice a sheet
        </Button>
        <span className="grow" />
        <span className="faint clip">{counted(names.length, 'frame')}</span>
        <IconButton
          icon="layout-dashboard"
          label="Show the packed pages"
          pressed={isPacked}
          onClick={() => setPacked(!isPacked)}
        />
      </div>
      {!atlas && (
        <EmptyState icon="images" title="This atlas has errors" hint="Properties shows each one beside its field." />
      )}
      {atlas && names.length === 0 && (
        <EmptyState
          icon="images"
          title="This atlas is empty"
          hint="Drag pictures here from Assets, or slice a sheet into frames."
        />
      )}
      {atlas && pictures && names.length > 0 && (
        <div className="atlas-body">
          <div className="atlas-main">
            <div className="atlas-board">
              {damaged.length > 0 && <p className="severity-error">Missing or damaged: {damaged.join(', ')}</p>}
              <Board atlas={atlas} pictures={pictures} picked={picked} onPick={onPick} />
            </div>
            {selection.animation !== undefined && selection.animation < atlas.data.animations.length && (
              <FrameStrip path={path} atlas={atlas} pictures={pictures} index={selection.animation} />
            )}
          </div>
          <Animations
            path={path}
            atlas={atlas}
            pictures={pictures}
            picked={picked}
            chosen={selection.animation}
            select={select}
          />
        </div>
      )}
    </section>
  );
}
