import { createContext, type ReactNode } from 'react';
import type { Binding } from './binding';

/** Gives each row of fields beneath it a small control at the end of its label. */
export const FieldAside = createContext<((binding: Binding) => ReactNode) | undefined>(undefined);
