import { parseFieldPath } from '@diorama/engine/base/field-path';
import type { Fields } from '@diorama/engine/document/schema/fields';
import type { ReactNode } from 'react';
import { type Binding, problemsOf } from '../../fields/binding';
import { FieldRows } from '../../fields/FieldRows';
import { ProblemNotes } from '../../fields/ProblemNotes';
import { useSelectionFlag } from '../../fields/selection-key';
import { Icon } from '../../ui/Icon';

interface CardProps {
  icon: string;
  title: string;
  subtitle?: string;
  /** At the right of the header. */
  controls?: ReactNode;
  binding: Binding;
  fields: Fields;
  /** Above the fields. */
  children?: ReactNode;
  /** Below them. */
  footer?: ReactNode;
}

/** A folding group of fields. Problems that have no row of their own show at its top. */
export function Card({ icon, title, subtitle, controls, binding, fields, children, footer }: CardProps): ReactNode {
  const [isFolded, setFolded] = useSelectionFlag();
  const problems = problemsOf(binding.subjects);
  const homeless = problems.filter(({ field = '', severity, message }) => {
    const isUnknownField = severity === 'warning' && message.startsWith('Unknown field');
    return isUnknownField || !Object.hasOwn(fields, parseFieldPath(field)[0] ?? '');
  });
  return (
    <section className="card" aria-label={title}>
      <header className="card-header">
        <button type="button" className="fold grow" aria-expanded={!isFolded} onClick={() => setFolded(!isFolded)}>
          <Icon name={isFolded ? 'chevron-right' : 'chevron-down'} size={13} />
          <Icon name={icon} className="card-icon" />
          <span className="card-title clip">{title}</span>
          <span className="clip faint fold-note">
            {subtitle?.toLowerCase() !== title.toLowerCase().replaceAll(' ', '') && subtitle}
          </span>
        </button>
        {controls}
      </header>
      {!isFolded && (
        <div className="card-body">
          <ProblemNotes problems={homeless} />
          {children}
          <FieldRows parent={binding} fields={fields} />
          {footer}
        </div>
      )}
    </section>
  );
}
