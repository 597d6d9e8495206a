import { shadersOf } from '@diorama/engine/assets/material/drawing/materials';
import {
  type Dialect,
  FRAGMENT_SUFFIXES,
  MATERIAL_SUFFIX,
  type MaterialData,
  readMaterial,
  VERTEX_SUFFIXES,
} from '@diorama/engine/assets/material/format';
import { assembleShader } from '@diorama/engine/assets/material/source';
import { hasSuffix } from '@diorama/engine/base/paths';
import type { Problem } from '@diorama/engine/base/problem';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { fileAt } from '@diorama/engine/document/model/text-analysis';
import { checkProgram, checkShader } from '@diorama/engine/render/shader-check';
import type { Editor } from '../../core/editor';
import { setAssetProblems } from '../../core/store';
import { releaseContext } from '../../viewport/webgl';

/** Marks our entries in `assetProblems`. */
const KEY_PREFIX = 'shader:';
/** Long enough that a fast typist is not interrupted by the compiler. */
const DELAY_MS = 150;

export const isShaderKey = (key: string): boolean => key.startsWith(KEY_PREFIX);

export function textIn({ project }: Editor, path: string): string | undefined {
  const file = fileAt(project, path);
  return file?.kind === 'text' ? file.text : undefined;
}

/** By path, the project's materials whose values are sound. */
function materialsIn({ project }: Editor): Map<string, MaterialData> {
  const materials = new Map<string, MaterialData>();
  for (const path of project.files.keys()) {
    const values = hasSuffix(path, [MATERIAL_SUFFIX]) ? soundValues(project, path) : undefined;
    if (values) materials.set(path, readMaterial(values));
  }
  return materials;
}

/** A shader must compile in the dialect of each material that uses it. With no material, its dialect is detected. */
function dialectsOf(shader: string, materials: Map<string, MaterialData>): Dialect[] {
  const users = [...materials.values()].filter(({ vertex, fragment }) => vertex === shader || fragment === shader);
  return users.length > 0 ? [...new Set(users.map(({ dialect }) => dialect))] : ['detect'];
}

/** Compiles every shader and material of the project as they change, whether or not anything draws them. */
export function watchShaders(editor: Editor): () => void {
  const { project, store } = editor;
  const read = (path: string): string | undefined => textIn(editor, path);
  let canvas: HTMLCanvasElement | undefined;
  let timer = 0;
  let results = new Map<string, { source: string; problem?: Problem }>();

  /** What decides a file's result, and how to find that out. Undefined for any other kind of file. */
  const jobOf = (
    path: string,
    materials: Map<string, MaterialData>,
  ): [string, (gl: WebGL2RenderingContext) => Problem | undefined] | undefined => {
    const material = materials.get(path);
    if (material) {
      const shaders = shadersOf(path, material, read);
      // A missing file is a problem already.
      if ([...shaders.files.vertex, ...shaders.files.fragment].some((file) => read(file) === undefined))
        return undefined;
      return [JSON.stringify(shaders), (gl) => checkProgram(gl, shaders, shaders.files).problem];
    }
    const stage = hasSuffix(path, VERTEX_SUFFIXES) ? 'vertex' : hasSuffix(path, FRAGMENT_SUFFIXES) && 'fragment';
    if (!stage) return undefined;
    const versions = dialectsOf(path, materials).map((dialect) => assembleShader(path, read, dialect));
    return [
      JSON.stringify(versions),
      (gl) => versions.map(({ source, files }) => checkShader(gl, stage, source, files)).find(Boolean),
    ];
  };

  const check = (): void => {
    const before = results;
    results = new Map();
    const materials = materialsIn(editor);
    for (const path of project.files.keys()) {
      const [source, run] = jobOf(path, materials) ?? [];
      if (source === undefined) continue;
      canvas ??= document.createElement('canvas');
      const gl = canvas.getContext('webgl2');
      const known = before.get(path);
      if (gl) results.set(path, known?.source === source ? known : { source, problem: run?.(gl) });
    }
    // A shader's mistake is found once for itself and once for each of its materials.
    const found = new Map(
      [...results.values()].flatMap(({ problem }) =>
        problem ? [[`${KEY_PREFIX}${problem.file}:${problem.line}`, problem] as const] : [],
      ),
    );
    setAssetProblems(store, KEY_PREFIX, found);
  };

  const schedule = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(check, DELAY_MS);
  };
  schedule();
  const unsubscribe = editor.index.changes.subscribe(({ files }) => files.size > 0 && schedule());
  return () => {
    clearTimeout(timer);
    unsubscribe();
    if (canvas) releaseContext(canvas);
  };
}
