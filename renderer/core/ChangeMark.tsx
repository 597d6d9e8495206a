import type { ReactNode } from 'react';
import { Icon } from '../ui/Icon';
import './change-mark.css';

const ICONS = { added: 'plus', removed: 'minus', changed: 'pencil' };

interface ChangeMarkProps {
  change: keyof typeof ICONS;
  text: string;
  /** What it differs from: its prefab, or an earlier version of its scene. */
  against?: 'prefab' | 'version';
}

export function ChangeMark({ change, text, against = 'prefab' }: ChangeMarkProps): ReactNode {
  return (
    <span className="change-mark" role="img" aria-label={text} title={text} data-change={change} data-against={against}>
      <Icon name={ICONS[change]} size={11} />
    </span>
  );
}
