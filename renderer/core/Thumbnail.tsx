import { hasSuffix, IMAGE_SUFFIXES } from '@diorama/engine/base/paths';
import { type ReactNode, useEffect, useState } from 'react';
import { Icon } from '../ui/Icon';
import type { Editor } from './editor';
import { fileIcon } from './navigation';

/** A picture's own pixels, or else the icon of the file's type. */
export function Thumbnail({ editor, path, size }: { editor: Editor; path: string; size: number }): ReactNode {
  const file = editor.project.files.get(path);
  const stamp = file?.kind === 'asset' && hasSuffix(path, IMAGE_SUFFIXES) ? file.stamp : undefined;
  const [url, setUrl] = useState('');
  const [isEnlarged, setEnlarged] = useState(false);
  useEffect(() => {
    let isCurrent = true;
    if (stamp === undefined) setUrl('');
    else void editor.thumbnails.urlOf(path, stamp).then((loaded) => isCurrent && setUrl(loaded));
    return () => {
      isCurrent = false;
    };
  }, [editor, path, stamp]);
  if (url === '')
    return <Icon name={file?.kind === 'broken' ? 'file-x' : fileIcon(editor, path)} size={Math.min(size - 2, 28)} />;
  return (
    <img
      src={url}
      alt=""
      draggable={false}
      className="thumbnail"
      style={{ width: size, height: size, imageRendering: isEnlarged ? 'pixelated' : undefined }}
      onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) =>
        setEnlarged(2 * Math.max(naturalWidth, naturalHeight) <= size)
      }
      onError={() => setUrl('')}
    />
  );
}
