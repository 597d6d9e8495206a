import { isJsonArray, isJsonObject, type JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';
import type { Authoring } from '../../document/model/feature-schema';
import type { AtlasData } from './format';
import { placeOfEvent } from './frame-edits';
import { CLIP_NAMES, FRAME_NAMES } from './names';
import { schema } from './schema';
import { ATLAS_SHEETS, hasEarlierGrids } from './sheet-rules';

/** An event whose frame has left its animation is kept, and never posted. */
function strayEvents({ animations }: AtlasData): Finding[] {
  return animations.flatMap(({ name, frames, events }, i) =>
    events.flatMap((event, k): Finding | [] => {
      if (placeOfEvent(frames, event) >= 0) return [];
      const lack = frames.includes(event.frame) ? `shows fewer than ${event.occurrence} times` : 'does not show';
      return {
        severity: 'warning',
        field: `animations[${i}].events[${k}].frame`,
        message: `The event "${event.name}" is on the frame "${event.frame}", which "${name}" ${lack}. Choose one of its frames, or remove the event.`,
      };
    }),
  );
}

/** Older editors would play these animations without their events. */
const hasEvents = ({ animations }: JsonObject): boolean =>
  isJsonArray(animations) &&
  animations.some((each) => isJsonObject(each) && isJsonArray(each.events) && each.events.length > 0);

export const authoring: Authoring = {
  files: schema.files?.map((type) => ({
    ...type,
    names: [FRAME_NAMES, CLIP_NAMES],
    validate: (data: AtlasData) => [...(type.validate?.(data) ?? []), ...strayEvents(data)],
    sheets: ATLAS_SHEETS,
    formatFor: (values) => (hasEarlierGrids(values) || hasEvents(values) ? 2 : 1),
  })),
};
