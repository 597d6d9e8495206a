import type { JsonObject } from '../../base/json';
import { IMAGE_SUFFIXES } from '../../base/paths';
import { type DataOf, field } from '../../document/schema/fields';
import { slotsOf, withSlots } from './frame-edits';
import { FRAME_NAMES } from './names';

export const ATLAS_SUFFIX = '.atlas.json';
/** The most columns, or rows, of one sheet. */
const MAX_GRID = 256;

const PIXELS = { integer: true, min: 0, max: 8192 } as const;

export const sheetFields = {
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The picture to slice.' }),
  name: field.string('', {
    doc: "Its frames are name_1, name_2 and so on, row by row. Left empty, it is the file's name.",
  }),
  columns: field.number(1, { doc: 'Frames across.', integer: true, min: 1, max: MAX_GRID }),
  rows: field.number(1, { doc: 'Frames down.', integer: true, min: 1, max: MAX_GRID }),
  margin: field.number(0, { doc: 'Pixels around the whole grid.', ...PIXELS }),
  spacing: field.number(0, { doc: 'Pixels between neighbouring frames.', ...PIXELS }),
  cellSize: field.vec2([0, 0], {
    doc: 'In pixels. A side of 0 divides the picture evenly.',
    axes: ['w', 'h'],
    ...PIXELS,
  }),
  pictureSize: field.vec2([0, 0], {
    doc: 'The size that is divided evenly, so that frames stay as they are when the picture grows. The editor keeps it.',
    axes: ['w', 'h'],
    ...PIXELS,
  }),
  earlierGrids: field.list(field.vec2([1, 1], { doc: 'Columns and rows.', integer: true, min: 1, max: MAX_GRID }), {
    doc: 'The grids that it had before its picture grew. Their frames keep their numbers, and new ones count on from there.',
    itemLabel: 'Grid',
    shownWhen: () => false,
  }),
};

const regionFields = {
  name: field.string('region', { doc: 'The name of the frame.' }),
  image: field.asset(IMAGE_SUFFIXES, { doc: 'The picture that it is cut from.' }),
  rect: field.vec4([0, 0, 0, 0], {
    doc: 'In pixels from the top left, as it lies in the picture. A side of 0 reaches the far edge.',
    axes: ['x', 'y', 'w', 'h'],
    ...PIXELS,
  }),
  rotated: field.boolean(false, { doc: 'It lies a quarter turn clockwise in the picture.' }),
  sourceSize: field.vec2([0, 0], {
    doc: 'Its size before its empty edges were trimmed, or 0 if none were.',
    axes: ['w', 'h'],
    ...PIXELS,
  }),
  offset: field.vec2([0, 0], { doc: 'The pixels that were trimmed from its left and its top.', ...PIXELS }),
  pivot: field.vec2([0.5, 0.5], {
    doc: "Its anchor in the untrimmed frame, from the bottom left. A sprite's pivot shifts it.",
    step: 0.01,
  }),
  slice9: field.vec4([0, 0, 0, 0], {
    doc: 'The borders that keep their size while its middle stretches, for a sprite or a box that sets none of its own.',
    label: 'Slice 9',
    axes: ['l', 't', 'r', 'b'],
    min: 0,
    format: 2,
  }),
};

const FRAME_NAME = field.string('', {
  doc: 'The name of a frame.',
  widget: 'atlasFrame',
  refersTo: { names: FRAME_NAMES, in: 'self' },
});

/** An event names its frame, so it stays with that when others come, go or move. */
const eventFields = {
  name: field.string('event', { doc: 'The id in the animation_event that is posted as the frame appears.' }),
  frame: FRAME_NAME,
  occurrence: field.number(1, {
    doc: 'Which showing of the frame is meant, if the animation has it several times.',
    integer: true,
    min: 1,
  }),
};

function eventsAfterRemoval(siblings: JsonObject, index: number): JsonObject {
  const animation = siblings as unknown as Animation;
  return { events: withSlots(animation, slotsOf(animation).toSpliced(index, 1)).events };
}

export const animationFields = {
  name: field.string('animation', { doc: 'What sprites and scripts call it.' }),
  playback: field.choice(
    'loopForward',
    ['none', 'onceForward', 'onceBackward', 'oncePingpong', 'loopForward', 'loopBackward', 'loopPingpong'],
    { doc: 'The order of the frames, and whether it repeats.' },
  ),
  fps: field.number(12, {
    doc: 'Frames a second, for frames with no duration of their own.',
    label: 'FPS',
    above: 0,
    max: 1000,
    shownWhen: ({ frames, durations }) => [durations].flat().length < Math.max(1, [frames].flat().length),
  }),
  flipX: field.boolean(false, { doc: 'Mirrors each frame from left to right.', label: 'Flip X' }),
  flipY: field.boolean(false, { doc: 'Mirrors each frame from top to bottom.', label: 'Flip Y' }),
  frames: field.list(FRAME_NAME, {
    doc: 'In order. One may come several times.',
    itemLabel: 'Frame',
    alongside: 'durations',
    afterRemoval: eventsAfterRemoval,
  }),
  durations: field.list(field.number(100, { doc: 'How long the frame shows.', min: 1, unit: 'ms' }), {
    doc: 'How long each frame shows, in the same order.',
    itemLabel: 'Duration',
  }),
  events: field.list(field.record(eventFields, { doc: 'A name on a frame.' }), {
    doc: 'Frames at which the message animation_event is posted, as for a footstep.',
    itemLabel: 'Event',
  }),
};

export const atlasFields = {
  images: field.list(field.asset(IMAGE_SUFFIXES, { doc: "One frame, which has the file's name." }), {
    doc: 'Pictures that are one frame each.',
    itemLabel: 'Image',
  }),
  sheets: field.list(field.record(sheetFields, { doc: 'A picture and its grid.' }), {
    doc: 'Pictures that are sliced by a grid.',
    itemLabel: 'Sheet',
  }),
  regions: field.list(field.record(regionFields, { doc: 'A rectangle of a picture.' }), {
    doc: 'Frames that are cut out one by one.',
    itemLabel: 'Region',
  }),
  animations: field.list(field.record(animationFields, { doc: 'Frames that play in turn.' }), {
    doc: 'Named flipbooks.',
    itemLabel: 'Animation',
  }),
  pageSize: field.number(2048, {
    doc: 'The longest side of a packed page, in pixels. What does not fit goes on another.',
    integer: true,
    min: 64,
    max: 8192,
  }),
};

export type AtlasData = DataOf<typeof atlasFields>;
export type Sheet = AtlasData['sheets'][number];
export type Region = AtlasData['regions'][number];
export type Animation = AtlasData['animations'][number];
