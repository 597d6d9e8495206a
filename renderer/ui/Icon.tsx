import { icons, type LucideIcon } from 'lucide-react';
import { type FunctionComponent, memo } from 'react';

interface IconProps {
  name: string;
  size?: number;
  className?: string;
}

const pascalCase = (name: string): string => name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** Icons go by their Lucide names, so that a feature's schema can name one without touching the editor. */
export const Icon: FunctionComponent<IconProps> = memo(({ name, size = 14, className }) => {
  const Drawn = (icons as Record<string, LucideIcon | undefined>)[pascalCase(name)] ?? icons.Puzzle;
  return <Drawn size={size} strokeWidth={size > 20 ? 1.4 : 1.9} className={className} aria-hidden />;
});
