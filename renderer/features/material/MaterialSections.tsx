import './material.css';
import { shadersOf } from '@diorama/engine/assets/material/drawing/materials';
import {
  FRAGMENT_SUFFIXES,
  MATERIAL_SUFFIX,
  readMaterial,
  VERTEX_SUFFIXES,
} from '@diorama/engine/assets/material/format';
import type { JsonObject } from '@diorama/engine/base/json';
import { hasSuffix, rooted } from '@diorama/engine/base/paths';
import { soundValues } from '@diorama/engine/document/checks/validation';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useEditor, useEditorState, useFileChanges } from '../../core/context';
import type { Editor } from '../../core/editor';
import { openFile, revealProblem } from '../../core/navigation';
import type { Binding } from '../../fields/binding';
import { Button } from '../../ui/controls';
import { Icon } from '../../ui/Icon';
import { TONE_ICONS } from '../../ui/toast';
import { MaterialStage } from './material-stage';
import { isShaderKey, textIn } from './shader-watch';

function filesOf(editor: Editor, path: string, values: JsonObject | undefined): string[] {
  const { files } = shadersOf(path, readMaterial(values ?? {}), (file) => textIn(editor, file));
  return [path, ...files.vertex, ...files.fragment];
}

/** The image of a sprite in the open scene that has this material. */
function imageFor({ scene }: Editor, path: string): string {
  const sprites = [...(scene?.withType('sprite') ?? [])].flatMap((address) => scene?.get(address)?.components ?? []);
  const user = sprites.find(({ values }) => rooted(String(values.material)) === path && values.image && !values.atlas);
  return user ? rooted(String(user.values.image)) : '';
}

function MaterialPreview({ path, values }: { path: string; values: JsonObject | undefined }): ReactNode {
  const editor = useEditor();
  const element = useRef<HTMLDivElement>(null);
  const [stage, setStage] = useState<MaterialStage>();
  useEffect(() => {
    try {
      const created = new MaterialStage(editor, element.current as HTMLElement);
      setStage(created);
      return () => created.dispose();
    } catch {
      // The viewport already says what is missing, and the picture stays blank.
      return undefined;
    }
  }, [editor]);
  useEffect(() => stage?.show({ path, values, image: imageFor(editor, path) }));
  const files = filesOf(editor, path, values);
  const problems = [...useEditorState((state) => state.assetProblems)].filter(
    ([key, { file }]) => isShaderKey(key) && files.includes(file),
  );
  return (
    <>
      <div ref={element} className="material-picture" role="img" aria-label="Material preview" />
      {problems.map(([key, problem]) => (
        <button key={key} type="button" className="material-problem" onClick={() => revealProblem(editor, problem)}>
          <Icon name={TONE_ICONS.error} size={13} className="severity-error" />
          <span>
            <strong>
              {problem.file}:{problem.line}
            </strong>{' '}
            {problem.message}
          </span>
        </button>
      ))}
    </>
  );
}

/** Makes a shader beside the material and gives it to it, in one step. */
function addShader(editor: Editor, path: string, stage: string, suffix: string): void {
  const stem = path.slice(0, -MATERIAL_SUFFIX.length);
  let file = stem + suffix;
  for (let count = 2; editor.project.files.has(file); count++) file = `${stem}-${count}${suffix}`;
  const commands = [
    { op: 'createFile', file },
    { op: 'setData', file: path, field: stage, value: file },
  ] as const;
  if (editor.edit(`New ${stage} shader`, commands, path).ok) openFile(editor, file);
}

export function MaterialSection({ path, binding }: { path: string; binding: Binding }): ReactNode {
  const editor = useEditor();
  useFileChanges();
  const { fragment, vertex } = binding.subjects[0].values;
  const next = fragment === '' ? ['fragment', FRAGMENT_SUFFIXES[0]] : vertex === '' && ['vertex', VERTEX_SUFFIXES[0]];
  return (
    <div className="card-section">
      <MaterialPreview path={path} values={soundValues(editor.project, path)} />
      {next && (
        <Button icon="plus" onClick={() => addShader(editor, path, next[0], next[1])}>
          New {next[0]} shader
        </Button>
      )}
    </div>
  );
}

/** Through the first material that uses the file, or else by itself. */
export function ShaderPreview({ path }: { path: string }): ReactNode {
  const editor = useEditor();
  const { project } = editor;
  useFileChanges();
  const material = [...project.files.keys()].find(
    (file) => hasSuffix(file, [MATERIAL_SUFFIX]) && filesOf(editor, file, soundValues(project, file)).includes(path),
  );
  const stage = hasSuffix(path, VERTEX_SUFFIXES) ? 'vertex' : hasSuffix(path, FRAGMENT_SUFFIXES) && 'fragment';
  if (material === undefined) return stage && <MaterialPreview path={path} values={{ [stage]: path }} />;
  return (
    <>
      <MaterialPreview path={material} values={soundValues(project, material)} />
      <Button icon="palette" onClick={() => openFile(editor, material)}>
        Go to its material
      </Button>
    </>
  );
}
