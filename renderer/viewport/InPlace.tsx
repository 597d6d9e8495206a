import { fileNameOf } from '@diorama/engine/base/paths';
import { prefabIn } from '@diorama/engine/document/model/prefab-contents';
import { type ReactNode, useEffect, useRef } from 'react';
import { useEditor, useEditorState, useFileChanges } from '../core/context';
import { openFile } from '../core/navigation';
import { Button } from '../ui/controls';
import { placeOfInstance, Surroundings } from './surroundings';
import type { Viewport } from './viewport';

/** While the viewport's prefab is edited in place: the scene dimmed behind it, and the way back. */
export function InPlace({ viewport }: { viewport: Viewport }): ReactNode {
  const editor = useEditor();
  const { path } = viewport.stage.preview.scene;
  const inPlace = useEditorState((state) => (state.inPlace?.prefab === path ? state.inPlace : undefined));
  useFileChanges();
  const host = inPlace && editor.index.scene(inPlace.scene);
  const scene = inPlace && prefabIn(host?.get(inPlace.address)?.values ?? {}) === path ? host : undefined;
  const backdrop = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = scene && inPlace && placeOfInstance(scene, inPlace.address);
    if (!place || !backdrop.current) return undefined;
    const surroundings = new Surroundings(viewport, backdrop.current, scene, inPlace.address, place);
    return () => surroundings.dispose();
  }, [viewport, scene, inPlace]);
  if (!scene) return null;

  const leave = (): void => {
    editor.store.setState({ inPlace: undefined });
    openFile(editor, scene.path);
  };
  return (
    <>
      <div ref={backdrop} className="surroundings" />
      <div className="in-place-bar" role="status">
        <span className="clip">
          Editing <strong>{fileNameOf(path)}</strong> in {fileNameOf(scene.path)}
        </span>
        <Button icon="arrow-left" onClick={leave}>
          Back to the scene
        </Button>
      </div>
    </>
  );
}
