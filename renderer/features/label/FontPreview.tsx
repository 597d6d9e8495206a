import { type ReactNode, useEffect, useState } from 'react';
import { useEditor } from '../../core/context';

const FAMILY = 'inspected-font';

export function FontPreview({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const file = editor.project.files.get(path);
  const [state, setState] = useState<'loading' | 'ready' | 'damaged'>('loading');
  useEffect(() => {
    let face: FontFace | undefined;
    let isCurrent = file !== undefined;
    const load = async (): Promise<void> => {
      face = await new FontFace(FAMILY, await editor.disk.readAsset(path)).load();
      if (isCurrent) document.fonts.add(face);
    };
    setState('loading');
    load().then(
      () => isCurrent && setState('ready'),
      () => isCurrent && setState('damaged'),
    );
    return () => {
      isCurrent = false;
      if (face) document.fonts.delete(face);
    };
  }, [editor, path, file]);
  if (state === 'damaged') {
    return (
      <p className="severity-error" role="alert">
        {path} is damaged, or not a TrueType, OpenType or WOFF font.
      </p>
    );
  }
  return (
    <>
      <div
        className="file-preview checker"
        style={{ fontFamily: FAMILY, color: state === 'ready' ? undefined : 'transparent' }}
      >
        <span style={{ fontSize: 44, lineHeight: 1.2 }}>Aa Gg 123</span>
        <span style={{ fontSize: 18 }}>Six big wizards quickly jump over the frozen lake</span>
      </div>
      <p className="faint">Drag it into the viewport to make a label.</p>
    </>
  );
}
