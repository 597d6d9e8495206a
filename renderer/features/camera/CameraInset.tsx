import { previewScreen } from '../../viewport/aspect';
import './camera.css';
import { DRAWINGS } from '@diorama/engine/catalog/drawings';
import { type CameraData, cameraType } from '@diorama/engine/features/camera/schema';
import { viewOfCamera } from '@diorama/engine/features/camera/shot';
import { Renderer } from '@diorama/engine/render/renderer';
import { FULL_SCREEN } from '@diorama/engine/world/view';
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import { IconButton } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { Icon } from '../../ui/Icon';
import type { GizmoSubject } from '../../viewport/gizmo';
import type { Viewport } from '../../viewport/viewport';
import { releaseContext } from '../../viewport/webgl';
import { frustumCorners } from './frustum-gizmo';

/** The most of the viewport's width and height that the picture takes. */
const SHARE = [0.32, 0.4];

/** Selecting another component of the camera's object counts too, since its screen effects are tuned by this picture. */
function selectedCamera(viewport: Viewport): GizmoSubject<CameraData> | undefined {
  const objects = viewport.selectedObjects();
  if (objects.size !== 1) return undefined;
  const cameras = viewport.stage.gizmoEntries(objects).filter(({ gizmo }) => gizmo.type === cameraType.name);
  const entry = cameras.find(({ subject }) => subject.isSelected) ?? cameras.at(0);
  return entry?.subject as GizmoSubject<CameraData> | undefined;
}

/** Draws the selected camera's view into `holder` after each frame of the viewport. Returns how to stop. */
function mirror(viewport: Viewport, holder: HTMLElement): () => void {
  const { editor, viewpoint, stage } = viewport;
  const canvas = holder.appendChild(document.createElement('canvas'));
  const renderer = new Renderer(canvas, DRAWINGS, editor.disk.readAsset);
  const draw = (): void => {
    const camera = selectedCamera(viewport)?.component;
    if (!camera) return;
    const screen = previewScreen(editor);
    const view = viewOfCamera(stage.preview.world, camera, screen);
    const shape = [screen[0] * view.viewport.w, screen[1] * view.viewport.h];
    const scale = Math.min(...shape.map((side, i) => (viewpoint.size[i] * SHARE[i]) / side));
    const [width, height] = shape.map((side) => Math.round(side * scale));
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    renderer.resize(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    renderer.render(stage.preview.game, {
      views: [{ ...view, viewport: FULL_SCREEN, camera: { world: stage.preview.world.id, entity: camera.entity } }],
    });
  };
  const subscriptions = [
    viewport.frames.subscribe(draw),
    renderer.textures.changes.subscribe(viewport.invalidate),
    editor.index.changes.subscribe(({ files }) => {
      for (const path of files) renderer.textures.refresh(path);
    }),
  ];
  draw();
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    renderer.dispose();
    releaseContext(canvas);
    canvas.remove();
  };
}

function Picture({ viewport }: { viewport: Viewport }): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => mirror(viewport, holder.current as HTMLElement), [viewport]);
  return <div ref={holder} className="camera-picture" />;
}

/** In pixels: around the inset, and of its header. */
const [MARGIN, HEADER] = [10, 24];

/** The first place along the viewport's sides where the inset covers no handle of the frustum. */
function placeOf({ viewpoint }: Viewport, camera: GizmoSubject<CameraData>): CSSProperties {
  const { size } = viewpoint;
  const handles = frustumCorners(camera).map((corner) => viewpoint.toScreen(corner));
  const [width, height] = [size[0] * SHARE[0] + 2 * MARGIN, size[1] * SHARE[1] + HEADER + 2 * MARGIN];
  const places = [0, 0.5, 1].flatMap((down) =>
    [true, false].map((isRight) => ({ isRight, top: (size[1] - height) * down })),
  );
  const covers = ({ isRight, top }: (typeof places)[number]): boolean =>
    handles.some(
      ([x, y]) => x >= 0 && x <= size[0] && (isRight ? size[0] - x : x) < width && y >= top && y < top + height,
    );
  const { isRight, top } = places.find((place) => !covers(place)) ?? places[0];
  return { top: top + MARGIN, [isRight ? 'right' : 'left']: MARGIN };
}

/** What the selected camera sees. */
export function CameraInset({ viewport }: { viewport: Viewport }): ReactNode {
  useEvents(viewport.frames);
  const [isFolded, setFolded] = useState(false);
  const camera = selectedCamera(viewport);
  if (!camera) return null;
  return (
    <section className="popup camera-inset" aria-label="Camera view" style={placeOf(viewport, camera)}>
      <header>
        <Icon name="video" size={13} />
        <span className="clip grow">{camera.item.object.record.id}</span>
        <IconButton
          small
          icon={isFolded ? 'chevron-down' : 'chevron-up'}
          label={isFolded ? 'Show the camera view' : 'Hide the camera view'}
          onClick={() => setFolded(!isFolded)}
        />
      </header>
      {!isFolded && <Picture viewport={viewport} />}
    </section>
  );
}
