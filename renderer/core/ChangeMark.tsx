import type { ReactNode } from 'react';
import { Icon } from '../ui/Icon';
import './change-mark.css';

/** Marks a component that an instance has and its prefab lacks, or the other way round. */
export function ChangeMark({ change, text }: { change: 'added' | 'removed'; text: string }): ReactNode {
  return (
    <span className="change-mark" role="img" aria-label={text} title={text} data-change={change}>
      <Icon name={change === 'added' ? 'plus' : 'minus'} size={11} />
    </span>
  );
}
