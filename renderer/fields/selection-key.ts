import { createContext, useContext, useState } from 'react';

/** Changes when Properties turns to something else. Plain rows stay in the page then, and only show other values. */
export const SelectionKey = createContext('');

/** A flag that starts off, and is off again for the next selection. */
export function useSelectionFlag(): [isOn: boolean, set: (isOn: boolean) => void] {
  const key = useContext(SelectionKey);
  const [onFor, setOnFor] = useState<string>();
  if (onFor !== undefined && onFor !== key) setOnFor(undefined);
  return [onFor === key, (isOn) => setOnFor(isOn ? key : undefined)];
}
