import { Entry } from '../entry';
import { resolveSource } from '../source';
import { readTiled } from './xml';

const SHAPE_KEYS = ['ellipse', 'capsule', 'point', 'polygon', 'polyline', 'text'];

/** Reads each template of an import once. */
export class Templates {
  private readonly byFile = new Map<string, Entry>();

  /** The object with whatever it leaves to its template, apart from properties; and the template's file, if it has one. */
  async fill(entry: Entry): Promise<{ object: Entry; template?: Entry }> {
    if (!entry.has('template')) return { object: entry };
    const path = resolveSource(entry.file, entry.text('template'));
    const template = this.byFile.get(path) ?? (await readTiled(entry.job, path));
    this.byFile.set(path, template);
    const hasOwnShape = SHAPE_KEYS.some((key) => entry.has(key));
    const inherited = Object.entries(template.entry('object').values).filter(
      ([key]) => key !== 'properties' && !(hasOwnShape && SHAPE_KEYS.includes(key)),
    );
    const values = { ...Object.fromEntries(inherited), ...entry.values };
    return { object: new Entry(entry.job, entry.file, values, `object ${entry.text('id', '')}`), template };
  }
}
