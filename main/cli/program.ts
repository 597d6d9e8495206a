import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { LIMITS } from '@diorama/engine/base/limits';
import { isProblemError } from '@diorama/engine/base/problem';
import { didYouMean } from '@diorama/engine/base/suggest';
import { ARCHITECTURES, TARGETS } from '@diorama/engine/document/schema/export-settings';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { setUpMergeDriver } from '../git/merge-driver';
import { EXAMPLES_DIR, VERSION } from '../installation';
import { openProjectFolder } from '../projects/open-folder';
import { createProject, exampleDir } from '../projects/templates';
import { explain } from '../refusal';
import type { OpenOptions } from './open';
import { EXIT, failedReport, print, printError, problemOf, type Report } from './report';

function wholeNumber(min: number, max: number): (typed: string) => number {
  return (typed) => {
    if (/^-?\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function createProgram(args: readonly string[], show: (report: Report) => void): Command {
  const program: Command = new Command('diorama')
    .description('An editor for 2D game scenes, and the engine that plays them.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.');
  const onProject = (name: string, summary: string): Command =>
    program
      .command(name)
      .description(summary)
      .argument('<dir>', 'the project folder')
      .option('--json', 'print the result as one JSON value');
  const withLimits = (command: Command, seconds = 60): Command =>
    command
      .option('--timeout <seconds>', 'the time limit of each game', wholeNumber(1, 86_400), seconds)
      .option('--memory <megabytes>', 'the memory limit', wholeNumber(16, 65_536), 2048);
  const playing = (name: string, summary: string, seconds?: number): Command =>
    withLimits(onProject(name, summary), seconds);

  program
    .command('open', { isDefault: true })
    .description('open the editor, and print its address')
    .argument('[dir]', 'the project folder; without one, the start screen')
    .option('--no-window', 'only serve the editor')
    .option('--port <n>', 'the port to serve on; by default any free one', wholeNumber(0, 65535))
    .option('--example', 'without a folder, open your own copy of the first example')
    .action(async (dir: string | undefined, options: OpenOptions) => {
      if (dir === args[0] && dir !== undefined && dir !== 'open' && !existsSync(dir)) {
        const names = program.commands.map((command) => command.name());
        program.error(`error: "${dir}" is neither a command nor a folder.${didYouMean(dir, names)}`);
      }
      await (await import('./open')).open({ ...options, dir: dir && resolve(dir) });
    });

  onProject('new', 'make a project')
    .option('--template <name>', 'empty, pixel-platformer, top-down, or an example to start from')
    .action(async (dir: string, { template }: { template?: string }) => {
      const source =
        template === undefined
          ? undefined
          : await exampleDir(EXAMPLES_DIR, template).catch((error) => program.error(`error: ${explain(error)}`));
      await createProject(resolve(dir), source);
      show({ result: { problems: [] }, lines: [`Made a project in ${resolve(dir)}`] });
    });

  onProject('check', 'validate every file and reference')
    .option('--types', "add TypeScript's errors, as warnings")
    .action(async (dir, options) => show(await (await import('./check')).check(dir, options)));

  onProject('types', 'write the TypeScript declarations for an outside editor').action(async (dir) =>
    show(await (await import('./types')).writeTypes(dir)),
  );

  onProject('edit', 'apply editor commands, all or none, and save')
    .requiredOption('--scene <path>', 'the scene or prefab to edit, such as /main.scene.json')
    .requiredOption('--commands <file>', 'a JSON list of commands')
    .action(async (dir, options) => show(await (await import('./edit')).edit(dir, options)));

  const replaying = (name: string, summary: string, seconds?: number): Command =>
    playing(name, summary, seconds)
      .requiredOption('--frames <n>', 'how many steps to take', wholeNumber(0, LIMITS.steps))
      .option('--scene <path>', "the scene to start in; by default the replay's, else the main scene")
      .option(
        '--seed <n>',
        "for the random numbers; by default the replay's, else 0",
        wholeNumber(-(2 ** 31), 2 ** 53 - 1),
      )
      .option('--replay <file>', 'the input to play');

  replaying('run', 'play the game with no window')
    .addOption(
      new Option('--press-keys', "press the game's keys and click about, to see what errors come").conflicts('replay'),
    )
    .action(async (dir, options) => show(await (await import('./run')).run(dir, options)));

  replaying('why', 'list each change of a value, with the line or system that made it', 600)
    .option('--object <id>', 'the object, such as /hero')
    .option('--field <name>', 'a field, a part of one such as position.x, or what a script keeps in self')
    .option('--component <id>', "by default the object's transform, or its first component with that field")
    .option('--store <name>', 'a value of the store, in place of --object and --field')
    .option(
      '--from <n>',
      'leave out the steps before this one, which then play at full speed',
      wholeNumber(0, LIMITS.steps),
    )
    .action(async (dir, options, command: Command) => {
      if (options.store ? options.object || options.field : !(options.object && options.field))
        command.error('error: give --object and --field, or else --store');
      show(await (await import('./why')).why(dir, options));
    });

  playing('test', 'play every replay and check its expectations').action(async (dir, limits, command: Command) =>
    show(
      await (await import('./test-replays')).testReplays(
        dir,
        limits,
        command.getOptionValueSource('timeout') !== 'default',
      ),
    ),
  );

  onProject('export', 'write the game for a browser, a desktop or a phone')
    .option('--out <path>', 'a folder; for the web also a .zip or one .html, by its ending')
    .addOption(new Option('--target <name>', 'what to make; by default web').choices(TARGETS))
    .option('--preset <name>', "take the target and the path from one of the project's presets")
    .addOption(new Option('--arch <name>', "a desktop app's processor").choices(ARCHITECTURES))
    .option('--runtime <folder>', "take Electron's runtime from this folder, and download nothing")
    .action(async (dir, options, command: Command) => {
      if (options.out === undefined && options.preset === undefined)
        command.error("error: required option '--out <path>' not specified. Give it, or a --preset.");
      show(await (await import('./export')).exportUntilInterrupted(dir, options));
    });

  program
    .command('import')
    .description('bring in a foreign file, a folder of them, or a Defold project')
    .argument('<source>', 'the file or folder, which is never changed')
    .argument('<dir>', 'the project folder, which is made if needed')
    .option('--update <record>', 'update the import with this .lastimport.json, whose source has moved')
    .option('--separate', 'leave alone an earlier import of the same name that has no record')
    .option('--download', "download the libraries that are not in a Defold project's own cache")
    .option('--libraries <folder>', 'take those libraries from this folder of zips')
    .option('--json', 'print the result as one JSON value')
    .action(async (source, dir, options) => show(await (await import('./import')).importInto(source, dir, options)));

  onProject('reimport', 'update every import whose source has changed, and keep your edits')
    .option('--check', 'change nothing, and fail if a source has changed')
    .action(async (dir, options) => show(await (await import('./reimport')).reimport(dir, options)));

  program
    .command('merge')
    .description('merge three versions of a scene, a tile map or another data file, as a git merge driver')
    .argument('[files...]', 'BASE OURS THEIRS; the result is written to OURS')
    .option('--path <name>', "the file's real name, which tells its kind and its project")
    .option('--setup <dir>', 'instead, have git use this for the project in that folder')
    .option('--json', 'print the result as one JSON value')
    .action(async (files: string[], { path, setup }: { path?: string; setup?: string }) => {
      if (files.length !== (setup === undefined ? 3 : 0))
        program.error('error: give BASE OURS THEIRS, or --setup DIR.');
      if (setup === undefined) return show(await (await import('./merge')).merge(files, path));
      show({
        result: { problems: await setUpMergeDriver(await openProjectFolder(setup)) },
        lines: ['Git now merges this project through Diorama. Commit its .gitattributes.'],
      });
    });

  onProject('history', 'list the earlier versions of files, or restore one')
    .option('--file <path>', 'only this file, such as /main.scene.json')
    .option('--restore <id>', 'write this version back; what it replaces is kept too')
    .action(async (dir, options) => show(await (await import('./history')).history(dir, options)));

  withLimits(program.command('mcp'))
    .description('serve the project to a coding assistant, by the Model Context Protocol on standard input and output')
    .argument('<dir>', 'the project folder')
    .action(async (dir, limits) => (await import('./mcp/serve')).serveAssistant(dir, limits));

  return program;
}

/** Sets `process.exitCode`. With `--json` it prints one JSON value, whatever goes wrong. */
export async function runProgram(args: readonly string[]): Promise<void> {
  const asJson = args.includes('--json');
  try {
    await createProgram(args, (report) => print(report, asJson)).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.exitCode === 0) return;
      if (asJson) print(failedReport(args[0], [problemOf(error.message.replace(/^error: /, ''))]), true);
      process.exitCode = EXIT.usage;
    } else if (asJson || isProblemError(error)) print(failedReport(args[0], [problemOf(error)]), asJson);
    else {
      printError(`error: ${explain(error)}`);
      process.exitCode = EXIT.errors;
    }
  }
}
