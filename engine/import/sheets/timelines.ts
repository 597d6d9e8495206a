// Aseprite's tags count the frames of a sprite's timeline, and a sheet can leave frames out, or have them several times over.
// Only the frames' names tell which. By default those are "TITLE (LAYER) #TAG NUMBER.aseprite", with the parts that apply.

import type { JsonObject } from '../../base/json';
import { Entry } from '../entry';
import type { SheetFrame } from './frames';

/** The frames of one sprite, or of one of its layers or tags. */
export interface Timeline {
  /** By their numbers in Aseprite. One that the sheet leaves out is undefined. */
  frames: (SheetFrame | undefined)[];
  tags: Entry[];
  /** What a tag's animation is called. */
  label(tag: string): string;
}

interface Series {
  title: string;
  layer?: string;
  tag?: string;
  frames: SheetFrame[];
  numbers: (number | undefined)[];
}

const MAX_FRAME = 65_535;

function seriesOf(frames: readonly SheetFrame[], hasLayers: boolean): Series[] {
  const all = new Map<string, Series>();
  for (const frame of frames) {
    const stem = frame.key.slice(-500).replace(/\.[a-z]\w*$/i, '');
    const number = /\d+$/.exec(stem)?.[0];
    const rest = stem.slice(0, stem.length - (number?.length ?? 0));
    const [, start = rest, tag] = /^(.*) #(.*?) ?$/s.exec(rest) ?? [];
    const [, title = start, layer] = (hasLayers && /^(.*?) \((.*)\) ?$/s.exec(start)) || [];
    // A tag of one frame has no number after it, so digits that touch it are its own.
    const isTagsOwn = tag !== undefined && !rest.endsWith(' ');
    const key = isTagsOwn ? stem : rest;
    const series = all.get(key) ?? {
      title: title.trim(),
      layer,
      tag: isTagsOwn ? tag + (number ?? '') : tag,
      frames: [],
      numbers: [],
    };
    series.frames.push(frame);
    series.numbers.push(number === undefined || isTagsOwn ? undefined : Number(number));
    all.set(key, series);
  }
  return [...all.values()];
}

const lastFrameOf = (tags: readonly Entry[]): number => tags.reduce((most, tag) => Math.max(most, tag.count('to')), -1);

/** Ignore Empty leaves gaps in the numbers. Without gaps, numbers from 1 are taken to count the first frame as 1. */
function byNumber({ frames, numbers }: Pick<Series, 'frames' | 'numbers'>, tags: readonly Entry[]): Timeline['frames'] {
  const known = numbers.filter((number) => number !== undefined);
  const isRising =
    known.length === frames.length &&
    known.every((number, i) => number <= MAX_FRAME && (i === 0 || number > known[i - 1]));
  const isWhole =
    known[0] <= 1 && known[known.length - 1] - known[0] === known.length - 1 && lastFrameOf(tags) < frames.length;
  if (!isRising || isWhole) return frames;
  const placed: Timeline['frames'] = Array(
    Math.min(MAX_FRAME, Math.max(known[known.length - 1], lastFrameOf(tags))) + 1,
  ).fill(undefined);
  for (const [i, number] of known.entries()) placed[number] = frames[i];
  return placed;
}

/** The tags of several sprites are listed one sprite after another, each from its start. */
function tagsBySprite(tags: readonly Entry[]): Entry[][] {
  const runs: Entry[][] = [];
  for (const [i, tag] of tags.entries()) {
    if (i === 0 || tag.count('from') <= tags[i - 1].count('from')) runs.push([]);
    runs[runs.length - 1].push(tag);
  }
  return runs;
}

export function timelinesOf(meta: Entry, frames: SheetFrame[]): Timeline[] {
  const tags = meta.entries('frameTags');
  const isAseprite = frames[0].entry.has('duration');
  const layers = new Set(meta.entries('layers').map((layer) => layer.text('name', '')));
  // "hero (copy) 0" is a title. Two different words in brackets, or a layer's name, are layers.
  const bracketed = new Set(seriesOf(frames, true).map(({ layer }) => layer));
  const all = seriesOf(
    frames,
    !bracketed.has(undefined) && (bracketed.size > 1 || layers.has([...bracketed][0] ?? '')),
  );
  const titles = [...new Set(all.map(({ title }) => title))];
  const hasSeveralLayers = new Set(all.map(({ layer }) => layer)).size > 1;
  const labelOf =
    ({ title, layer }: Series): Timeline['label'] =>
    (tag) =>
      `${titles.length > 1 && tag !== title ? `${title} ` : ''}${tag}${hasSeveralLayers ? ` (${layer})` : ''}`;

  const isListed = ({ tag }: Series): boolean =>
    tags.length === 0 || tags.some((each) => each.text('name', '') === tag);
  if (isAseprite && all.every((series) => series.tag !== undefined) && all.some(isListed)) {
    // Split Tags: each series is one tag, wherever that lies in the timeline.
    return all.map((series) => {
      const listed = tags.find((each) => each.text('name', '') === series.tag);
      const values: JsonObject = { ...listed?.values, name: series.tag, from: 0, to: series.frames.length - 1 };
      return { frames: series.frames, tags: [new Entry(meta.job, meta.file, values)], label: labelOf(series) };
    });
  }

  // Names of the user's own, such as "walk 0", make a series of each tag, in one timeline.
  const startsOfSeries = new Set(all.map((series) => `${frames.indexOf(series.frames[0])} ${series.frames.length}`));
  const isByTag =
    !hasSeveralLayers &&
    tags.length > 1 &&
    tags.every((tag) => startsOfSeries.has(`${tag.count('from')} ${tag.count('to') - tag.count('from') + 1}`));
  const runs = titles.length > 1 ? tagsBySprite(tags) : [tags];
  const isSplit =
    all.length > 1 && all.every(({ frames: own }) => /\.ase(?:prite)?$/i.test(own[0].key) || hasSeveralLayers);
  if (isAseprite && isSplit && !isByTag && (tags.length === 0 || runs.length === titles.length)) {
    return all.map((series) => {
      const own = runs[titles.indexOf(series.title)] ?? [];
      const whole = new Entry(meta.job, meta.file, {
        name: series.title || 'all',
        from: 0,
        to: series.frames.length - 1,
      });
      return own.length > 0
        ? { frames: byNumber(series, own), tags: own, label: labelOf(series) }
        : { frames: series.frames, tags: [whole], label: labelOf(series) };
    });
  }
  return [{ frames: all.length === 1 && isAseprite ? byNumber(all[0], tags) : frames, tags, label: (tag) => tag }];
}
