import './start.css';
import type { Example } from '@diorama/engine/host/api';
import type { ReactNode } from 'react';
import { Icon } from '../../ui/Icon';

/** What goes inside an element of the class `example`. */
export function ExampleCard({ example: { name, description, thumbnail } }: { example: Example }): ReactNode {
  return (
    <>
      <span className="example-picture">
        {thumbnail ? <img src={thumbnail} alt="" /> : <Icon name="clapperboard" size={32} />}
      </span>
      <strong>{name}</strong>
      <span className="faint">{description}</span>
    </>
  );
}
