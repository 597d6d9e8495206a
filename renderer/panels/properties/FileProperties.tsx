import { fileNameOf, hasSuffix, IMAGE_SUFFIXES, SETTINGS_PATH } from '@diorama/engine/base/paths';
import { mayBeText } from '@diorama/engine/base/plain-text';
import { type ReactNode, useMemo } from 'react';
import { useEditor } from '../../core/context';
import { showUsages } from '../../core/file-edits';
import { fileIcon, openFile } from '../../core/navigation';
import { useImages } from '../../core/pictures';
import { Thumbnail } from '../../core/Thumbnail';
import { ProblemNotes } from '../../fields/ProblemNotes';
import { Button } from '../../ui/controls';
import { counted } from '../../ui/format';
import { Icon } from '../../ui/Icon';
import { Card } from './Card';
import { filePreviewOf, PROPERTIES_CONTRIBUTIONS } from './contributions';
import { inSettingsOrder } from './settings-order';
import { bindFile } from './subjects';

function PicturePreview({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const picture = useImages([path])?.get(path);
  return (
    <>
      <div className="file-preview checker">
        <Thumbnail editor={editor} path={path} size={200} />
      </div>
      {picture && <p>{`${picture.width} × ${picture.height} pixels`}</p>}
    </>
  );
}

/** They are found once for each file that is shown, not after each edit. */
function Users({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const users = useMemo(() => editor.index.usagesOf(new Set([path])), [editor, path]);
  const files = new Set(users.map(({ file }) => file)).size;
  return users.length === 0 ? null : (
    <button type="button" className="message-link clip file-users" onClick={() => showUsages(editor, path)}>
      Used in {counted(files, 'file')}
    </button>
  );
}

export function FileProperties({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const file = editor.project.files.get(path);
  const type = editor.project.registry.fileType(path);
  const icon = fileIcon(editor, path);
  const isImage = hasSuffix(path, IMAGE_SUFFIXES);
  const binding = file?.kind === 'data' && type?.fields && bindFile(editor, path, file.values, type.fields);
  const contributions = editor.contributions.all(PROPERTIES_CONTRIBUTIONS);
  const sections = contributions.flatMap(({ fileSections = {} }) => Object.entries(fileSections));
  const Section = sections.find(([suffix]) => path.endsWith(suffix))?.[1];
  const Preview = filePreviewOf(editor, path);
  return (
    <>
      <div className="toolbar properties-title">
        <Icon name={icon} size={16} />
        <strong className="clip" title={path}>
          {fileNameOf(path)}
        </strong>
        {editor.project.isDirty(path) && <span className="dirty-mark" />}
        <Users path={path} />
      </div>
      <div className="panel-body">
        {binding && type?.fields ? (
          <Card
            icon={icon}
            title={type.label}
            binding={binding}
            fields={path === SETTINGS_PATH ? inSettingsOrder(type.fields) : type.fields}
          >
            {Section && <Section path={path} binding={binding} />}
          </Card>
        ) : (
          <div className="file-summary">
            {isImage && <PicturePreview path={path} />}
            {Preview && <Preview path={path} />}
            <ProblemNotes problems={editor.index.problemsOfFile(path).slice(0, 3)} />
            <p className="faint">{isImage ? 'Drag it into the viewport to make a sprite.' : path}</p>
            {(file?.kind !== 'asset' || mayBeText(path)) && (
              <Button onClick={() => openFile(editor, path)}>Open</Button>
            )}
          </div>
        )}
      </div>
    </>
  );
}
