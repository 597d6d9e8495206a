import './controls.css';
import { Checkbox as RadixCheckbox } from 'radix-ui';
import { type ComponentProps, cloneElement, type ReactElement, type ReactNode } from 'react';
import { Icon } from './Icon';
import { type Anchor, anchorOf } from './menu';

interface TipProps {
  text: string;
  shortcut?: string;
  side?: 'top' | 'bottom' | 'left' | 'right';
  children: ReactElement<Record<string, unknown>>;
}

/** Gives an element a tooltip, which `TipLayer` shows. The element must pass `data-` attributes on to the page. */
export function Tip({ text, shortcut, side, children }: TipProps): ReactNode {
  return cloneElement(children, { 'data-tip': text, 'data-tip-shortcut': shortcut, 'data-tip-side': side });
}

interface ButtonProps extends ComponentProps<'button'> {
  icon?: string;
  look?: 'primary' | 'quiet';
}

export function Button({ icon, look, className = '', children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" className={`button ${look ?? ''} ${className}`} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: string;
  label: string;
  shortcut?: string;
  pressed?: boolean;
  small?: boolean;
}

export function IconButton({
  icon,
  label,
  shortcut,
  pressed,
  small,
  className = '',
  ...rest
}: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`icon-button ${small ? 'small' : ''} ${className}`}
      aria-label={label}
      aria-pressed={pressed}
      data-tip={label}
      data-tip-shortcut={shortcut}
      {...rest}
    >
      <Icon name={icon} size={small ? 13 : 15} />
    </button>
  );
}

interface SelectButtonProps extends Omit<ComponentProps<'button'>, 'children' | 'onClick'> {
  label: string;
  /** Undefined shows as mixed. */
  text: string | undefined;
  /** Shown in place of an empty `text`. */
  blank?: string;
  icon?: ReactNode;
  open(anchor: Anchor): void;
}

/** Shows a choice, and opens the menu or the picker that changes it. */
export function SelectButton({ label, text, blank = 'None', icon, open, ...rest }: SelectButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="input select"
      aria-label={label}
      aria-haspopup="dialog"
      onClick={(event) => open(anchorOf(event.currentTarget))}
      {...rest}
    >
      {icon}
      <span className={`clip grow ${text ? '' : 'faint'}`}>{text === undefined ? 'Mixed' : text || blank}</span>
      <Icon name="chevron-down" size={13} className="faint" />
    </button>
  );
}

interface CheckboxProps {
  label: string;
  /** Undefined shows as mixed. */
  checked: boolean | undefined;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactNode {
  return (
    <RadixCheckbox.Root
      className="checkbox"
      aria-label={label}
      checked={checked ?? 'indeterminate'}
      onCheckedChange={(next) => onChange(next === true)}
    >
      {checked !== false && <Icon name={checked ? 'check' : 'minus'} size={12} />}
    </RadixCheckbox.Root>
  );
}

interface SearchProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function SearchInput({ label, value, onChange, ...rest }: SearchProps): ReactNode {
  return (
    <div className="input search">
      <Icon name="search" size={13} />
      <input
        aria-label={label}
        placeholder={label}
        value={value}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onKeyUp={(event) => event.key === 'Escape' && onChange('')}
        {...rest}
      />
      {value !== '' && <IconButton small icon="x" label="Clear the search" onClick={() => onChange('')} />}
    </div>
  );
}

interface EmptyStateProps {
  icon: string;
  title: string;
  /** What to do next. */
  hint: string;
  children?: ReactNode;
}

export function EmptyState({ icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <Icon name={icon} size={26} />
      <strong>{title}</strong>
      <p>{hint}</p>
      {children}
    </div>
  );
}
