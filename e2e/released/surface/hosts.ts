// What other programs call: the command line, the server and the engine as a library.
import { join } from 'node:path';
import * as engine from '@diorama/engine/index';
import { createProgram } from '../../../main/cli/program';
import { editorSite, playerSite } from '../../../main/server/sites';
import { Workspace } from '../../../main/server/workspace';
import { exportedFrom } from './declarations';

function commandLine(): string[] {
  return createProgram([], () => {}).commands.flatMap((command) => {
    const name = `cli ${command.name()}`;
    const positions = command.registeredArguments.map((_, i) => `#${i + 1}`);
    const required = [
      ...positions.filter((_, i) => command.registeredArguments[i].required),
      ...command.options.flatMap(({ mandatory, long }) => (mandatory ? [long] : [])),
    ];
    return [
      `${name} needs [${required.join(' ')}]`,
      ...positions.map((position) => `${name} takes ${position}`),
      ...command.options.map(
        ({ long, required: hasValue, defaultValue }) =>
          `${name} takes ${long}${hasValue ? ' VALUE' : ''}${defaultValue === undefined ? '' : ` = ${defaultValue}`}`,
      ),
    ];
  });
}

function routes(): string[] {
  const origins = { editor: '', player: '' };
  const workspace = new Workspace({ configDir: '', projectsDir: '', examplesDir: '' });
  return [editorSite(workspace, origins, ''), playerSite(origins)]
    .flatMap((site) => site.routes)
    .flatMap(({ method, path }) => (path.includes('*') ? [] : `route ${method} ${path}`));
}

function library(): string[] {
  const entry = join(import.meta.dirname, '../../../engine/index.ts');
  const reached = { Registry: 'createRegistry', Gesture: 'Project', History: 'Project', PendingSave: 'Project' };
  return [...Object.keys(engine).map((name) => `value ${name}`), ...exportedFrom(entry, reached)].map(
    (name) => `diorama/engine ${name}`,
  );
}

export const hostSurface = (): string[] => [...commandLine(), ...routes(), ...library()];
