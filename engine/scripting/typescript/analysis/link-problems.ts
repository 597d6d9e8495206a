import { isPackagePath } from '../../../base/paths';
import { didYouMean } from '../../../base/suggest';
import { pathIndexOf } from '../../../document/model/path-index';
import type { ProjectReader } from '../../../document/model/transaction';
import { isPathSpecifier } from '../import-paths';
import type { HostUse, Import } from './imports';
import { type Fault, packageNameOf } from './resolve';

const CURES = {
  Node: 'A game runs without Node, so choose a package that is made for browsers.',
  'the network': 'A game cannot reach the network, so put the data in the project.',
};

export const describeHostUse = (path: string, { name, line, needs }: HostUse): string =>
  `The package "${packageNameOf(path)}" needs ${needs}: ${path}:${line} uses ${name}. ${CURES[needs]}`;

function reasonOf(project: ProjectReader, fault: Exclude<Fault, { kind: 'needs' }>, isInPackage: boolean): string {
  if (fault.kind === 'other') return fault.reason;
  if (fault.kind === 'notInstalled') {
    const command = isInPackage ? 'npm install' : `npm install ${fault.name}`;
    return `The package "${fault.name}" is not installed. Run "${command}" in the project's folder.`;
  }
  const { path } = fault;
  if (fault.kind === 'notCode') {
    const cure = isPackagePath(path) ? '' : ` Read it with sys.loadResource("${path}").`;
    return `${path} cannot be imported, since it is not TypeScript, JavaScript or JSON.${cure}`;
  }
  if (isPackagePath(path)) return `${path} does not exist. Check the name, or install the package again.`;
  return `${path} does not exist.${didYouMean(path, pathIndexOf(project.files).near(path))}`;
}

/** Names the package, the reason and the cure. */
export function describeFault(
  project: ProjectReader,
  importer: string,
  { specifier, line }: Import,
  fault: Fault,
): string {
  const isInPackage = isPackagePath(importer);
  const [subject, where] = [`The package "${packageNameOf(importer)}"`, `${importer}:${line} imports "${specifier}"`];
  if (fault.kind !== 'needs') {
    const reason = reasonOf(project, fault, isInPackage);
    return isInPackage ? `${subject} cannot be used: ${where}. ${reason}` : reason;
  }
  const cure = CURES[fault.what];
  if (isInPackage) return `${subject} needs ${fault.what}: ${where}. ${cure}`;
  return `${isPathSpecifier(specifier) ? 'The file' : 'The module'} "${specifier}" needs ${fault.what}. ${cure}`;
}
