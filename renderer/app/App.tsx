import { TipLayer } from '../ui/TipLayer';
import '../ui/layers.css';
import { type ReactNode, useEffect } from 'react';
import { EditorContext } from '../core/context';
import { useSession } from '../core/session';
import { usePreferences } from '../host/preferences';
import { StartScreen } from '../panels/start/StartScreen';
import { EmptyState } from '../ui/controls';
import { DialogLayer } from '../ui/dialog';
import { DragLayer } from '../ui/drag-drop';
import { MenuLayer } from '../ui/menu';
import { PickerLayer } from '../ui/picker';
import { ToastLayer } from '../ui/toast';
import { Workbench } from './Workbench';

function Screen(): ReactNode {
  const { session, editor, failure } = useSession();
  if (failure)
    return (
      <EmptyState
        icon="unplug"
        title="Diorama cannot start"
        hint={`${failure} Open the whole address that "diorama" printed, with its token.`}
      />
    );
  if (editor) return <Workbench key={editor.session.project.id} editor={editor} />;
  return session ? <StartScreen session={session} /> : null;
}

export function App(): ReactNode {
  const theme = usePreferences((preferences) => preferences.theme);
  const editor = useSession((state) => state.editor);
  useEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <EditorContext value={editor}>
      <Screen />
      <DialogLayer />
      <MenuLayer />
      <PickerLayer />
      <DragLayer />
      <ToastLayer />
      <TipLayer />
    </EditorContext>
  );
}
