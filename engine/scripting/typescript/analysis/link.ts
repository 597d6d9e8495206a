// Follows a module's imports through the project's JavaScript and JSON, and through packages.
import { isPackagePath } from '../../../base/paths';
import type { Problem } from '../../../base/problem';
import type { Linked } from '../../../document/model/feature-schema';
import { analysisOf } from '../../../document/model/text-analysis';
import type { ProjectReader } from '../../../document/model/transaction';
import type { Need, TextAnalysis } from '../../../document/schema/schema';
import type { Links } from '../import-paths';
import { LINKS, TYPESCRIPT_SUFFIX } from '../schema';
import { CERTAINTIES, type Certainty, type Import, isOwnImport, type ModuleAnalysis } from './imports';
import { analyzeImported } from './javascript';
import { describeFault, describeHostUse } from './link-problems';
import { attempt, packageNameOf, type Resolution, resolveImport, sourceAt } from './resolve';

interface Module {
  path: string;
  analysis: ModuleAnalysis;
  /** A package's are kept for as long as `ImportedFiles` has this version. */
  resolved?: { version: number; edges: Edge[] };
}

interface Edge extends Import {
  target: Module | Resolution;
}

/** A line of one of the project's own files. */
type Place = Pick<Problem, 'file' | 'line'>;

/** By the identity of a source. */
const modules = new WeakMap<object, Module>();

const isOwnTypeScript = (path: string): boolean => path.endsWith(TYPESCRIPT_SUFFIX) && !isPackagePath(path);

function moduleAt(project: ProjectReader, path: string): Module | Resolution {
  const source = sourceAt(project, path);
  if (!source) return { kind: 'missing', path };
  if (modules.get(source.identity)?.path !== path)
    modules.set(source.identity, { path, analysis: analyzeImported(source.text, path, project.registry.features) });
  return modules.get(source.identity) as Module;
}

/** The target of one that leads to the project's TypeScript is only its path, since that file is linked by itself. */
function edgesOf(project: ProjectReader, module: Module): Edge[] {
  const { path, analysis, resolved } = module;
  const version = project.imports?.version ?? -1;
  if (resolved?.version === version) return resolved.edges;
  const edges = (analysis.imports ?? []).map((each): Edge => {
    const found = resolveImport(project, path, each);
    const isLinked = typeof found === 'string' && !isOwnTypeScript(found);
    return { ...each, target: isLinked ? attempt(() => moduleAt(project, found)) : found };
  });
  const isLasting = ({ target }: Edge): boolean =>
    typeof target === 'object' ? 'kind' in target || isPackagePath(target.path) : target === false;
  if (isPackagePath(path) && edges.every(isLasting)) module.resolved = { version, edges };
  return edges;
}

/** Its code, which first tells `require` what its imports mean. */
function linkedText({ analysis: { compiled = '', isCommonJs } }: Module, edges: readonly Edge[]): string {
  const targets = edges.flatMap(({ specifier, target }): [string, string | false][] => {
    if (typeof target === 'string' || target === false) return [[specifier, target]];
    return typeof target === 'object' && 'analysis' in target && target.analysis.compiled !== undefined
      ? [[specifier, target.path]]
      : [];
  });
  const links: Links = { targets: Object.fromEntries(targets), ...(isCommonJs && { isCommonJs }) };
  return targets.length > 0 ? `require.${LINKS}=${JSON.stringify(links)};${compiled}` : compiled;
}

class Linking {
  readonly texts: Record<string, string> = {};
  readonly needs: Need[] = [];
  readonly analyses = new Set<ModuleAnalysis>();
  /** By what they are about, so that a package is named once for each reason. */
  readonly problems = new Map<string, Problem>();
  private readonly project: ProjectReader;

  constructor(project: ProjectReader, entry: Module) {
    this.project = project;
    // The surest first, so that each module is met by the surest way that leads to it.
    const queues = CERTAINTIES.map((): [Module, Place][] => []);
    queues.at(-1)?.push([entry, { file: entry.path }]);
    for (let rank = CERTAINTIES.length - 1; rank >= 0; rank--) {
      for (const [module, place] of queues[rank]) {
        if (this.analyses.has(module.analysis)) continue;
        this.analyses.add(module.analysis);
        if (module !== entry) this.inspect(module, place, CERTAINTIES[rank]);
        const edges = edgesOf(project, module);
        if (module.analysis.compiled !== undefined) this.texts[module.path] = linkedText(module, edges);
        for (const edge of edges) {
          const ofEdge = Math.min(rank, CERTAINTIES.indexOf(edge.certainty));
          const from = isPackagePath(module.path) ? place : { file: module.path, line: edge.line };
          const next = this.follow(module, edge, from, CERTAINTIES[ofEdge]);
          if (next) queues[ofEdge].push([next, from]);
        }
      }
    }
  }

  private follow({ path }: Module, edge: Edge, place: Place, certainty: Certainty): Module | undefined {
    const { target, line } = edge;
    if (typeof target === 'string') this.needs.push({ paths: [target], line });
    if (typeof target !== 'object') return undefined;
    if ('analysis' in target) return target;
    // A document's own check names the files that it lacks.
    if (target.kind === 'missing' && isOwnTypeScript(path) && isOwnImport(path, edge.specifier)) return undefined;
    const subject = target.kind === 'needs' && isPackagePath(path) ? target.what : edge.specifier;
    this.report(`${packageNameOf(path)} ${subject}`, place, certainty, describeFault(this.project, path, edge, target));
    return undefined;
  }

  private inspect(
    { path, analysis: { findings = [], hostUses = [] } }: Module,
    place: Place,
    certainty: Certainty,
  ): void {
    const name = packageNameOf(path);
    for (const { line = 1, message } of findings) {
      if (!isPackagePath(path)) this.report(`${path}:${line}`, { file: path, line }, certainty, message);
      else this.report(path, place, certainty, `The package "${name}" cannot be used. ${path}:${line}: ${message}`);
    }
    for (const use of certainty === 'guarded' ? [] : hostUses)
      this.report(`${name} ${use.needs}`, place, 'conditional', describeHostUse(path, use));
  }

  /** What may never run is only a warning. */
  private report(subject: string, place: Place, certainty: Certainty, message: string): void {
    if (certainty === 'guarded' || this.problems.get(subject)?.severity === 'error') return;
    if (certainty === 'certain') this.problems.set(subject, { severity: 'error', ...place, message });
    else if (!this.problems.has(subject))
      this.problems.set(subject, { severity: 'warning', ...place, message: `${message} ${ONLY_IF_CALLED}` });
  }
}

const ONLY_IF_CALLED = 'The game still runs, and fails only if that code does.';

export function link(project: ProjectReader, path: string): Linked | undefined {
  const own: ModuleAnalysis = analysisOf(project, path);
  const entry: Module = { path, analysis: own };
  const isPlain = ({ target, isRequire }: Edge): boolean => typeof target === 'string' && !isRequire;
  const hasOnlyTypeScript = (): boolean =>
    (own.needs ?? []).every(({ paths }) => isOwnTypeScript(paths.find((each) => project.files.has(each)) ?? path));
  if (!own.imports || (hasOnlyTypeScript() && edgesOf(project, entry).every(isPlain))) return undefined;
  const { texts, needs, analyses, problems } = new Linking(project, entry);
  const { [path]: compiled, ...others } = texts;
  const all = <Key extends 'mentions' | 'features' | 'typeNames'>(key: Key): string[] =>
    [...analyses].flatMap((each) => each[key] ?? []);
  // Those that only types come from are left out of `imports`, and may still declare components.
  const documents = (own.needs ?? []).map((need) => ({ ...need, paths: need.paths.filter(isOwnTypeScript) }));
  const analysis: TextAnalysis = {
    ...own,
    compiled,
    needs: [...documents, ...needs],
    mentions: all('mentions'),
    features: all('features'),
    typeNames: all('typeNames'),
    isDynamic: [...analyses].some(({ isDynamic }) => isDynamic),
  };
  return { analysis, modules: others, problems: [...problems.values()] };
}
