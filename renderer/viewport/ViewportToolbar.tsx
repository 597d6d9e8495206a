import type { ReactNode } from 'react';
import { ActionButton } from '../core/ActionButton';
import { entriesFor } from '../core/menus';
import type { Editable } from '../fields/binding';
import { NumberInput } from '../fields/NumberInput';
import { setPreferences, usePreferences } from '../host/preferences';
import { Button } from '../ui/controls';
import { useEvents } from '../ui/hooks';
import { anchorOf, openMenu } from '../ui/menu';
import { AspectButton } from './aspect';
import { VIEWPORT_CONTRIBUTIONS } from './contributions';
import type { Viewport } from './viewport';

const MIN_SNAP_STEP = 0.01;

function SnapStep(): ReactNode {
  const value = usePreferences((preferences) => preferences.snapStep);
  const editable: Editable<number> = {
    value,
    begin: () => ({
      update(update) {
        const snapStep = typeof update === 'function' ? update(value) : update;
        usePreferences.setState({ snapStep: snapStep >= MIN_SNAP_STEP ? snapStep : value });
      },
      revert: () => usePreferences.setState({ snapStep: value }),
      commit: () => setPreferences({ snapStep: usePreferences.getState().snapStep }),
    }),
  };
  return <NumberInput editable={editable} label="Grid size" rules={{ above: 0, unit: 'px' }} />;
}

function ZoomButton({ viewport }: { viewport: Viewport }): ReactNode {
  useEvents(viewport.viewChanges);
  const ids = ['view.zoomIn', 'view.zoomOut', 'view.actualSize', '-', 'view.frameSelection', 'view.frameAll'];
  const percent = viewport.viewpoint.zoom * 100;
  return (
    <Button
      look="quiet"
      className="zoom"
      aria-label="Zoom"
      onClick={(event) => openMenu(anchorOf(event.currentTarget), entriesFor(viewport.editor, ids))}
    >
      {percent.toFixed(percent < 10 ? 1 : 0)}%
    </Button>
  );
}

export function ViewportToolbar({ viewport }: { viewport: Viewport }): ReactNode {
  const items = viewport.editor.contributions
    .all(VIEWPORT_CONTRIBUTIONS)
    .flatMap(({ toolbarItems = [] }) => toolbarItems);
  return (
    <div className="toolbar viewport-toolbar">
      <ActionButton id="tool.select" />
      <ActionButton id="tool.move" />
      <ActionButton id="tool.rotate" />
      <ActionButton id="tool.scale" />
      <ActionButton id="tool.size" />
      <ActionButton id="tool.scatter" />
      <ActionButton id="tool.measure" />
      <ActionButton id="view.localAxes" />
      <span className="divider" />
      <ActionButton id="view.grid" />
      <ActionButton id="view.snap" />
      <SnapStep />
      <ActionButton id="view.guides" />
      <span className="grow" />
      {items.map((Item) => (
        <Item key={Item.name} />
      ))}
      <AspectButton preference="previewAspect" />
      <ActionButton id="view.gizmos" />
      <ActionButton id="view.animate" />
      <span className="optional-tools">
        <span className="divider" />
        <ActionButton id="view.frameSelection" />
      </span>
      <ZoomButton viewport={viewport} />
    </div>
  );
}
