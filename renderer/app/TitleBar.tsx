import { Menubar } from 'radix-ui';
import { type ReactNode, useRef } from 'react';
import { ActionButton } from '../core/ActionButton';
import { useEditor } from '../core/context';
import { entriesFor } from '../core/menus';
import { shell } from '../host/shell';
import { holdChosenCommand, runChosenCommand } from '../ui/chosen-command';
import { useReading } from '../ui/hooks';
import logo from '../ui/logo.svg';
import { type MenuCommand, MenuItems } from '../ui/menu';
import { MENU_BAR } from './menu-bar';

function Entries({ ids, onChoose }: { ids: string[]; onChoose(command: MenuCommand): void }): ReactNode {
  return <MenuItems entries={entriesFor(useEditor(), ids)} parts={Menubar} onChoose={onChoose} />;
}

function PageMenuBar(): ReactNode {
  const hasChosen = useRef(false);
  const choose = (command: MenuCommand): void => {
    hasChosen.current = true;
    holdChosenCommand(() => command.run());
  };
  // After a command, the focus does not return to the bar, so that shortcuts work.
  const finish = (event: Event): void => {
    if (hasChosen.current) event.preventDefault();
    hasChosen.current = false;
    runChosenCommand();
  };
  return (
    <Menubar.Root className="menu-bar">
      {MENU_BAR.map(({ label, ids }) => (
        <Menubar.Menu key={label}>
          <Menubar.Trigger className="menu-item">{label}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content
              className="popup menu"
              align="start"
              sideOffset={3}
              collisionPadding={8}
              loop
              onCloseAutoFocus={finish}
            >
              <Entries ids={ids} onChoose={choose} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

function ProjectName(): ReactNode {
  const { index, project, session } = useEditor();
  const isDirty = useReading(project.historyChanges, () => project.dirtyPaths().length > 0);
  const name = useReading(index.changes, () => index.settings.name);
  return (
    <>
      {isDirty && <span className="dirty-mark" />}
      <h1 className="clip" title={session.project.dir}>
        {name}
      </h1>
    </>
  );
}

export function TitleBar(): ReactNode {
  return (
    <header className="title-bar">
      <div className="title-side">
        <img src={logo} alt="Diorama" width={20} height={20} />
        {!shell && <PageMenuBar />}
        <span className="divider" />
        <ActionButton id="file.save" />
        <ActionButton id="edit.undo" />
        <ActionButton id="edit.redo" />
      </div>
      <div className="play-controls">
        <ActionButton id="play.start" look="primary" />
        <ActionButton id="play.pause" />
        <ActionButton id="play.step" />
        <ActionButton id="play.stop" />
      </div>
      <div className="title-side end">
        <ProjectName />
        <span className="divider" />
        <ActionButton id="file.settings" />
        <ActionButton id="file.export" look="quiet" />
      </div>
    </header>
  );
}
