import { sceneScope } from '../core/editing/scene-scope';
import { atlasMadeFrom } from '../core/import-sources';
import { usePanelScope } from '../core/use-scope';
import { VIEWPORT_CONTRIBUTIONS } from './contributions';
import './viewport.css';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { fileNameOf } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import { createElement, type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor } from '../core/context';
import { addObjects, objectForFile, soleGathererOf } from '../core/editing/scene-additions';
import { entriesFor, selectionMenu } from '../core/menus';
import { select } from '../core/selection';
import { usePreferences } from '../host/preferences';
import { EmptyState } from '../ui/controls';
import { useDropZone } from '../ui/drag-drop';
import { anchorOf, openMenu } from '../ui/menu';
import { roundTo } from './geometry';
import { handleEdits } from './handle-edits';
import { InPlace } from './InPlace';
import { Interaction } from './interaction';
import { useCountAsShown } from './shown-viewports';
import { ViewportToolbar } from './ViewportToolbar';
import { Viewport } from './viewport';

export function SceneView({ scene }: { scene: ExpandedScene }): ReactNode {
  const editor = useEditor();
  const surface = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>();
  const [failure, setFailure] = useState<string>();
  const scope = sceneScope(editor, scene.path);
  usePanelScope({
    ...scope,
    edits: () => viewport?.paintTool()?.edits?.() ?? { ...scope.edits?.(), ...(viewport && handleEdits(viewport)) },
  });
  useCountAsShown();
  const layers = editor.contributions.all(VIEWPORT_CONTRIBUTIONS).flatMap(({ viewportLayers = [] }) => viewportLayers);

  useEffect(() => {
    const element = surface.current as HTMLElement;
    const listening = new AbortController();
    let created: Viewport | undefined;
    try {
      created = new Viewport(editor, scene, element);
      new Interaction(
        created,
        element,
        (event) =>
          openMenu(anchorOf(event), [
            ...entriesFor(editor, ['play.here']),
            'separator',
            ...selectionMenu(editor, anchorOf(event)),
          ]),
        listening.signal,
      );
    } catch (error) {
      setFailure(messageOf(error));
    }
    setViewport(created);
    return () => {
      listening.abort();
      created?.dispose();
    };
  }, [editor, scene]);

  useDropZone(surface, {
    offer(cargo, pointer) {
      if (cargo.kind !== 'files' || !viewport) return undefined;
      const [path] = cargo.paths;
      const objects = cargo.paths
        .map((each) => objectForFile(editor.project.registry, atlasMadeFrom(editor, each) ?? each, scene.path))
        .filter((object) => object !== undefined);
      if (objects.length === 0) return { hint: 'This kind of file cannot go in a scene' };
      const { snap, snapStep } = usePreferences.getState();
      const at = viewport.worldPoint(pointer).map((value) => roundTo(value, snap ? snapStep : 1)) as Vec2;
      const parent = objects.every(({ prefab }) => prefab) ? soleGathererOf(scene) : undefined;
      const drop = (): void => {
        select(editor, [], scene.path);
        addObjects(editor, `Add ${fileNameOf(path)}`, objects, { at, parent: parent?.address });
        surface.current?.focus();
      };
      return { hint: `Add at ${at.join(', ')}${parent ? `, under ${parent.record.id}` : ''}`, drop };
    },
  });

  return (
    <div className="panel">
      {viewport && <ViewportToolbar viewport={viewport} />}
      <div className="viewport">
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the surface takes keys for nudging and panning. */}
        <div ref={surface} className="viewport-surface" role="application" aria-label="Viewport" tabIndex={0} />
        {viewport && <InPlace viewport={viewport} />}
        {viewport && layers.map((layer, key) => createElement(layer, { key, viewport }))}
        {failure && (
          <EmptyState
            icon="monitor-x"
            title="The viewport needs WebGL2"
            hint={`Update your graphics driver, or turn on hardware acceleration. ${failure}`}
          />
        )}
      </div>
    </div>
  );
}
