import { visit } from 'jsonc-parser';
import type { Problem } from '../../base/problem';
import type { ProjectTexts } from '../model/transaction';

/** A reader keeps only the last of two values with one name, and a save drops the other. This parses every file again. */
export function repeatedKeys(project: ProjectTexts): Problem[] {
  const problems: Problem[] = [];
  for (const [file, { kind }] of project.files) {
    if (kind !== 'scene' && kind !== 'data') continue;
    const open: Set<string>[] = [];
    visit(project.textOf(file) ?? '', {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(name, _offset, _length, lineIndex) {
        const message = `"${name}" is written twice here, and only this one counts. Remove one of the two.`;
        if (open.at(-1)?.has(name)) problems.push({ severity: 'warning', file, line: lineIndex + 1, message });
        open.at(-1)?.add(name);
      },
    });
  }
  return problems;
}
