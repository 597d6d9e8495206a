import type { ParticleDesc } from '@diorama/engine/features/particles/descriptor';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Editor } from '../../core/editor';
import { EffectTheatre } from './effect-theatre';

/** It lasts as long as the caller is shown. Undefined at first, and for good without WebGL2. */
export function useTheatre(editor: Editor): EffectTheatre | undefined {
  const [theatre, setTheatre] = useState<EffectTheatre>();
  useEffect(() => {
    try {
      const created = new EffectTheatre(editor);
      setTheatre(created);
      return () => created.dispose();
    } catch {
      // The viewport already says what is missing, and the pictures stay blank.
      return undefined;
    }
  }, [editor]);
  return theatre;
}

/** While `emitters` is undefined, the last ones keep playing. */
export function EffectPicture({
  theatre,
  emitters,
}: {
  theatre?: EffectTheatre;
  emitters?: ParticleDesc[];
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const text = JSON.stringify(emitters);
  useEffect(() => {
    if (canvas.current && text) theatre?.show(canvas.current, JSON.parse(text));
  }, [theatre, text]);
  return <canvas ref={canvas} className="effect-picture" />;
}
