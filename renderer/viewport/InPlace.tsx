import { fileNameOf } from '@diorama/engine/base/paths';
import { prefabIn, rootOf } from '@diorama/engine/document/model/prefab-contents';
import { type ReactNode, useEffect, useRef } from 'react';
import { useEditor, useEditorState, useFileChanges } from '../core/context';
import { openFile } from '../core/navigation';
import { selectionIn } from '../core/selection';
import { Button } from '../ui/controls';
import { placeOfInstance } from './instance-place';
import { Surroundings } from './surroundings';
import type { Viewport } from './viewport';

/** While the viewport's prefab is edited in place: the scene dimmed behind it, and the way back. */
export function InPlace({ viewport }: { viewport: Viewport }): ReactNode {
  const editor = useEditor();
  const { path } = viewport.stage.preview.scene;
  const inPlace = useEditorState((state) => (state.inPlace?.prefab === path ? state.inPlace : undefined));
  useFileChanges();
  const host = inPlace && editor.index.scene(inPlace.scene);
  const scene = inPlace && prefabIn(host?.get(inPlace.address)?.values ?? {}) === path ? host : undefined;
  const rootKey = rootOf(editor.project, path)?.key ?? '';
  const isRootSelected = useEditorState((state) => selectionIn(state, path).includes(rootKey));
  const backdrop = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const place = scene && inPlace && placeOfInstance(scene, inPlace.address);
    if (!place || !backdrop.current) return undefined;
    const surroundings = new Surroundings(viewport, backdrop.current, scene, inPlace.address);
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
        {isRootSelected && <span className="clip faint">The root stays where its instance is</span>}
        <Button icon="arrow-left" onClick={leave}>
          Back to the scene
        </Button>
      </div>
    </>
  );
}
