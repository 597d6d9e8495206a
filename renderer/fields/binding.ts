import { isWithinField, joinFieldPath, type PathStep, parseFieldPath, valueAt } from '@diorama/engine/base/field-path';
import { isJsonArray, type Json, type JsonObject, jsonEqual } from '@diorama/engine/base/json';
import type { Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { completeValue } from '@diorama/engine/document/schema/field-values';
import { type Field, wordsOf } from '@diorama/engine/document/schema/fields';
import type { Editor } from '../core/editor';
import { chooseAmongOverrides } from './choose-override';
import { lean } from './lean';

/** One thing whose fields are being edited: an object, a component or a data file. */
export interface Subject {
  /** With every default filled in. */
  values: JsonObject;
  /** What each field would be if this subject did not set it, likewise complete. */
  baseline: JsonObject;
  /** The items of its lists answer to those of the baseline, by their index, as a running game's do to the scene's. */
  hasBaselineItems?: boolean;
  problems: readonly Problem[];
  /** The command that sets a field, or without a value resets it. */
  command(field: string, value?: Json): Command;
  /** For a field that overrides a prefab: the command that moves its value into the prefab. */
  applyCommand?(field: string, prefab?: string): Command | undefined;
  /** The prefabs that it can be applied to, from the nearest inward. */
  prefabs?(): string[];
  /** For something inside a prefab instance: the instance's id, and a name for the part of the prefab that it is. */
  inPrefab?: { instance: string; part: string };
  /** The fields that the clip being edited has tracks for, each with whether it has a key at the playhead. */
  keyed?: ReadonlyMap<string, boolean>;
}

const knownProblems = new WeakMap<readonly Subject[], Problem[]>();

/** Every row asks, and there may be thousands of subjects. */
export function problemsOf(subjects: readonly Subject[]): readonly Problem[] {
  const all =
    knownProblems.get(subjects) ??
    subjects.filter(({ problems }) => problems.length > 0).flatMap(({ problems }) => problems);
  knownProblems.set(subjects, all);
  return all;
}

/** A new value, or a function from each subject's value at the start of the edit to its new one. */
export type Update<T> = T | ((current: T) => T);

/** An edit that shows at once and becomes one undo step. */
export interface LiveEdit<T> {
  update(update: Update<T>): void;
  /** Goes back to the starting values, and stays open. */
  revert(): void;
  commit(): void;
}

/** Takes edits that are for no document, such as those to a running game. An empty update goes back to the start. */
export interface EditSink {
  begin(): { update(commands: readonly Command[]): unknown; commit(): void; isOpen(): boolean };
}

/** One field of every selected subject. A widget needs nothing else. A value may have any shape if it is invalid. */
export class Binding<T = Json> {
  readonly editor: Editor;
  readonly subjects: readonly Subject[];
  readonly field: Field;
  readonly path: string;
  readonly label: string;
  /** The path of the document whose undo list the edits join, or somewhere else for them to go. */
  readonly owner: string | EditSink;
  /** What its commands go to, for each subject. Two bindings with the same targets, field and values are interchangeable. */
  targets: readonly string[] | undefined;
  private knownValues: T[] | undefined;
  private isAgreed: boolean | undefined;

  constructor(
    editor: Editor,
    owner: string | EditSink,
    subjects: readonly Subject[],
    field: Field,
    path: string,
    label?: string,
  ) {
    this.editor = editor;
    this.owner = owner;
    this.subjects = subjects;
    this.field = field;
    this.path = path;
    this.label = label ?? field.label ?? wordsOf(String(parseFieldPath(path).at(-1) ?? ''));
  }

  /** One for each subject. */
  get values(): T[] {
    if (this.knownValues) return this.knownValues;
    const steps = parseFieldPath(this.path);
    this.knownValues = this.subjects.map(({ values }) => valueAt(values, steps) as T);
    return this.knownValues;
  }

  /** Undefined when the subjects disagree. */
  get value(): T | undefined {
    const steps = parseFieldPath(this.path);
    const first = valueAt(this.subjects[0]?.values, steps);
    this.isAgreed ??= this.subjects.every(({ values }) => jsonEqual(first, valueAt(values, steps)));
    return this.isAgreed ? (first as T) : undefined;
  }

  /** Whether any subject differs from what a reset would give. */
  get isChanged(): boolean {
    const steps = parseFieldPath(this.path);
    return this.subjects.some((subject) => !jsonEqual(valueAt(subject.values, steps), this.resetValue(subject, steps)));
  }

  /** For an item of a list: whether any subject's differs from the one in that place of its baseline. */
  get isChangedItem(): boolean {
    const steps = parseFieldPath(this.path);
    return this.subjects.some(({ values, baseline }) => !jsonEqual(valueAt(values, steps), valueAt(baseline, steps)));
  }

  private resetValue({ baseline, hasBaselineItems }: Subject, steps: readonly PathStep[]): Json | undefined {
    if (!steps.some((step) => typeof step === 'number')) return valueAt(baseline, steps);
    // Inside a list item a reset gives the default, unless the item has a counterpart in the baseline.
    return (hasBaselineItems ? valueAt(baseline, steps) : undefined) ?? completeValue(this.field, undefined);
  }

  /** Whether this field, or a part of it, has a key at the playhead or only at other times. Undefined with no track. */
  get keyed(): 'now' | 'elsewhere' | undefined {
    const tracks = [...(this.subjects[0]?.keyed ?? [])].filter(([path]) => isWithinField(path, this.path));
    return tracks.length === 0 ? undefined : tracks.some(([, isNow]) => isNow) ? 'now' : 'elsewhere';
  }

  /** With this field or anything inside it. */
  get problems(): Problem[] {
    return problemsOf(this.subjects).filter(({ field = '' }) => isWithinField(field, this.path));
  }

  child<Child = Json>(step: PathStep, field: Field, label?: string): Binding<Child> {
    const child = new Binding<Child>(
      this.editor,
      this.owner,
      this.subjects,
      field,
      joinFieldPath(this.path, step),
      label,
    );
    child.targets = this.targets;
    return child;
  }

  /** Whether a widget that shows only this field's value would look and act the same with the other binding. */
  isLike(other: Binding<T>): boolean {
    const { subjects, targets } = this;
    if (this.field !== other.field || this.path !== other.path || this.owner !== other.owner) return false;
    if (this.label !== other.label || !targets || !other.targets || subjects.length !== other.subjects.length)
      return false;
    if (this.problems.length + other.problems.length > 0 || this.keyed !== other.keyed) return false;
    const steps = parseFieldPath(this.path);
    return subjects.every((subject, i) => {
      const twin = other.subjects[i];
      if (subject === twin) return true;
      return (
        targets[i] === other.targets?.[i] &&
        jsonEqual(valueAt(subject.values, steps), valueAt(twin.values, steps)) &&
        (subject.baseline === twin.baseline ||
          jsonEqual(valueAt(subject.baseline, steps), valueAt(twin.baseline, steps))) &&
        (!subject.inPrefab || !subject.applyCommand?.(this.path) === !twin.applyCommand?.(this.path))
      );
    });
  }

  set(update: Update<T>, label = `Set ${this.label.toLowerCase()}`): void {
    this.apply(label, this.commands(update, this.values));
  }

  /** For a list. What a list beside it holds for that item goes too. */
  removeItem(index: number, label: string): void {
    const { alongside, afterRemoval } = this.field as Extract<Field, { kind: 'list' }>;
    const paths = [this.path, ...(alongside ? [this.path.replace(/\w+$/, alongside)] : [])];
    const commands = this.subjects.flatMap((subject) =>
      paths.flatMap((path) => {
        const items = valueAt(subject.values, parseFieldPath(path));
        if (!isJsonArray(items) || index >= items.length) return [];
        const rest = items.toSpliced(index, 1);
        return subject.command(path, path === this.path ? this.toStore(rest) : rest);
      }),
    );
    const parent = parseFieldPath(this.path).slice(0, -1);
    for (const subject of afterRemoval ? this.subjects : []) {
      const siblings = valueAt(subject.values, parent) as JsonObject;
      for (const [name, value] of Object.entries(afterRemoval?.(siblings, index) ?? {}))
        if (!jsonEqual(value, siblings[name])) commands.push(subject.command(this.path.replace(/\w+$/, name), value));
    }
    this.apply(label, commands);
  }

  reset(): void {
    const steps = parseFieldPath(this.path);
    this.apply(
      `Reset ${this.label.toLowerCase()}`,
      this.subjects.map((subject) =>
        subject.command(this.path, subject.hasBaselineItems ? this.resetValue(subject, steps) : undefined),
      ),
    );
  }

  /** Whether every subject overrides its prefab here. */
  get isOverride(): boolean {
    return this.subjects.every((subject) => subject.applyCommand?.(this.path));
  }

  /** Those that every subject can apply to. */
  get prefabs(): string[] {
    const byPart = new Map(this.subjects.map((subject) => [subject.inPrefab?.part, subject]));
    const [first, ...others] = Array.from(byPart.values(), (subject) => subject.prefabs?.() ?? []);
    return first.filter((path) => others.every((paths) => paths.includes(path)));
  }

  /** Asks first when the subjects' values differ and are bound for one field of one prefab, which can hold only one. */
  async applyToPrefab(prefab?: string): Promise<void> {
    const chosen = await chooseAmongOverrides(this.label, this.path, this.subjects);
    if (!chosen) return;
    this.apply(
      `Apply ${this.label.toLowerCase()} to the prefab`,
      chosen.flatMap((subject) => subject.applyCommand?.(this.path, prefab) ?? []),
    );
  }

  /** The edit stays with these subjects, whatever is selected by the time that it ends. */
  begin(): LiveEdit<T> {
    const start = this.values;
    let gesture: ReturnType<EditSink['begin']> | undefined;
    const { editor, owner } = this;
    return {
      update: (update) => {
        // Another edit in the middle of typing commits the gesture, and the typing goes on in a new one.
        if (!gesture?.isOpen())
          gesture = typeof owner === 'string' ? editor.begin(`Set ${this.label.toLowerCase()}`, owner) : owner.begin();
        gesture.update(this.commands(update, start));
      },
      revert: () => void (gesture?.isOpen() && gesture.update([])),
      commit: () => gesture?.commit(),
    };
  }

  private apply(label: string, commands: Command[]): void {
    if (typeof this.owner === 'string') this.editor.edit(label, commands, this.owner);
    else {
      const edit = this.owner.begin();
      edit.update(commands);
      edit.commit();
    }
  }

  private commands(update: Update<T>, start: T[]): Command[] {
    const valueFor = (current: T): T =>
      typeof update === 'function' ? (update as (current: T) => T)(current) : update;
    return this.subjects.map((subject, i) => subject.command(this.path, this.toStore(valueFor(start[i]) as Json)));
  }

  /** A list's rows hold their items with every default filled in, which a file leaves out. A list with a widget of its own decides for itself. */
  private toStore(value: Json): Json {
    const { field, owner } = this;
    return field.kind === 'list' && !field.widget && typeof owner === 'string' ? lean(field, value) : value;
  }
}

/** What a control edits: a binding, or a view of part of one. */
export interface Editable<T> {
  /** Undefined when mixed. */
  value: T | undefined;
  begin(): LiveEdit<T>;
}

/** A part of a value that has no path of its own, such as the rate inside `{ "rate": 20 }`. */
export function partOf<Whole, Part>(
  binding: Binding<Whole>,
  get: (whole: Whole) => Part,
  put: (whole: Whole, part: Part) => Whole,
): Editable<Part> {
  const { values } = binding;
  const first = values.length > 0 ? get(values[0]) : undefined;
  return {
    value: values.every((other) => other === values[0] || jsonEqual(first, get(other))) ? first : undefined,
    begin() {
      const edit = binding.begin();
      const partFor = (update: Update<Part>, whole: Whole): Part =>
        typeof update === 'function' ? (update as (current: Part) => Part)(get(whole)) : update;
      return { ...edit, update: (update) => edit.update((whole) => put(whole, partFor(update, whole))) };
    },
  };
}
