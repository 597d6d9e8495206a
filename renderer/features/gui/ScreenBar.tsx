import './gui.css';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { liveData } from '@diorama/engine/document/schema/field-values';
import { wordsOf } from '@diorama/engine/document/schema/fields';
import { SETTINGS_FIELDS } from '@diorama/engine/features/gui/fields';
import { settingsType } from '@diorama/engine/features/gui/types';
import { STATES } from '@diorama/engine/features/widgets/theme-format';
import { WIDGET_TYPES } from '@diorama/engine/features/widgets/types';
import type { ReactNode } from 'react';
import { Button, Tip } from '../../ui/controls';
import { useEvents } from '../../ui/hooks';
import { anchorOf, openMenu } from '../../ui/menu';
import type { Viewport } from '../../viewport/viewport';
import { insetsOf, isGuiFile, useGuiView } from './preview';

const SHAPES: Record<string, number> = { '4:3': 4 / 3, Ultrawide: 21 / 9, 'Phone portrait': 9 / 19.5 };

/** Outlines the screen that an open GUI file is shown on, and chooses another. */
export function ScreenBar({ viewport }: { viewport: Viewport }): ReactNode {
  useEvents(viewport.frames);
  const { editor, stage, viewpoint } = viewport;
  const { path } = stage.preview.scene;
  const chosen = useGuiView(({ screens }) => screens[path]);
  const widgetState = useGuiView((view) => view.widgetState);
  if (!isGuiFile(path)) return null;
  const { designSize } = editor.index.settings;
  const { layouts } = stage.preview.world.components.all(settingsType)[0]?.data ?? liveData(SETTINGS_FIELDS, {});
  const choices: { name: string; size?: Vec2 }[] = [
    { name: 'Design size' },
    ...layouts,
    ...Object.entries(SHAPES).map(([name, shape]) => ({
      name,
      size: [Math.round(designSize[1] * shape), designSize[1]] as Vec2,
    })),
  ];
  const current = choices.find(({ size }) => String(size) === String(chosen));
  const entries = choices.map((choice) => ({
    label: choice.name,
    checked: choice === current,
    run() {
      useGuiView.setState(({ screens }) => ({ screens: { ...screens, [path]: choice.size } }));
      editor.requests.emit({ type: 'frame', what: 'all' });
    },
  }));
  const states = STATES.map((state) => ({
    label: wordsOf(state),
    checked: state === widgetState,
    run() {
      useGuiView.setState({ widgetState: state });
      viewport.invalidate();
    },
  }));
  const hasWidgets = WIDGET_TYPES.some(({ name }) => stage.preview.scene.withType(name).size > 0);
  const insets = insetsOf(chosen);
  const [width, height] = chosen ?? designSize;
  const [left, top] = viewpoint.toScreen([0, height]);
  return (
    <>
      <div className="gui-screen-area">
        <div
          className="gui-screen"
          style={{ left, top, width: width * viewpoint.zoom, height: height * viewpoint.zoom }}
        >
          {insets && <div className="gui-safe-area" style={{ inset: `${insets[1] * 100}% 0 ${insets[3] * 100}%` }} />}
        </div>
      </div>
      <div className="popup gui-screen-bar">
        <Tip text="The screen that this GUI is shown on. Where that has a layout, dragging a node changes that layout alone.">
          <Button
            look="quiet"
            icon="monitor-smartphone"
            aria-label="GUI screen"
            aria-haspopup="menu"
            onClick={(event) => openMenu(anchorOf(event.currentTarget), entries)}
          >
            {current?.name} <span className="faint">{`${width} × ${height}`}</span>
          </Button>
        </Tip>
        {hasWidgets && (
          <Tip text="The state that its widgets are shown in.">
            <Button
              look="quiet"
              icon="square-mouse-pointer"
              aria-label="Widget state"
              aria-haspopup="menu"
              onClick={(event) => openMenu(anchorOf(event.currentTarget), states)}
            >
              {wordsOf(widgetState)}
            </Button>
          </Tip>
        )}
      </div>
    </>
  );
}
