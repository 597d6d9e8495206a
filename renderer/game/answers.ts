import type { JsonObject } from '@diorama/engine/base/json';
import type { InspectorRequests } from '@diorama/engine/player/inspection/protocol';
import * as z from 'zod/mini';

const values = z.record(z.string(), z.json()) as z.ZodMiniType<JsonObject>;
const component = { id: z.string(), type: z.string() };
const object = z.object({
  id: z.string(),
  depth: z.int(),
  prefab: z.optional(z.string()),
  components: z.array(z.object({ ...component, enabled: z.boolean() })),
});

/** The shape that each of the game's answers must have before anything shows it. */
export const ANSWERS: { [Name in keyof InspectorRequests]: z.ZodMiniType<ReturnType<InspectorRequests[Name]>> } = {
  tree: z.nullable(
    z.object({
      version: z.string(),
      worlds: z.array(z.object({ id: z.int(), path: z.string(), count: z.int(), objects: z.array(object) })),
    }),
  ),
  object: z.nullable(z.object({ values, components: z.array(z.object({ ...component, values })) })),
  set: z.int(),
  pick: z.array(z.object({ world: z.int(), id: z.string() })),
  configure: z.null(),
  profile: z.object({
    systems: z.array(z.object({ name: z.string(), milliseconds: z.number() })),
    drawMilliseconds: z.number(),
    drawCalls: z.number(),
    uploadedBytes: z.number(),
    counts: z.array(z.object({ name: z.string(), count: z.number() })),
  }),
};
