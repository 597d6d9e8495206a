import type { Field, Fields } from '@diorama/engine/document/schema/fields';

/** What a project needs in its first days comes before what it needs only to ship. Other sections go between. */
const FIRST = ['', 'Display', 'Input', 'Physics', 'Store', 'Widgets', 'Text'];
const LAST = ['Extensions', 'Export'];

const rankOf = (section: string): number =>
  FIRST.includes(section) ? FIRST.indexOf(section) - FIRST.length : LAST.indexOf(section) + 1;

/** The project's settings as Properties shows them. Several features may add to one section, which gets one heading. */
export function inSettingsOrder(fields: Fields): Fields {
  const sections = new Map<string, [string, Field][]>();
  let current = '';
  for (const [name, field] of Object.entries(fields)) {
    current = field.section ?? current;
    const earlier = sections.get(current) ?? [];
    sections.set(current, [...earlier, [name, earlier.length > 0 ? { ...field, section: undefined } : field]]);
  }
  return Object.fromEntries([...sections].sort(([a], [b]) => rankOf(a) - rankOf(b)).flatMap(([, rows]) => rows));
}
