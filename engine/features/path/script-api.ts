import { type ComponentTarget, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { vector3 } from '../../scripting/api/values';
import { TRACKS } from './service';
import type { Path, Track } from './track';

const PATH = { url: 'component:path' } as const;
const ALONG = { ...PATH, distance: 'number' } as const;

const trackAt = ({ world, component }: ComponentTarget): Track =>
  world.game.services.get(TRACKS)(world, component as Path);

export const scriptApi: ScriptApi = {
  feature: 'path',
  modules: [
    {
      name: 'path',
      doc: 'Measures paths, in world space. Beyond its ends, a closed path goes round again and an open one stops.',
      functions: {
        get_length: scriptFunction(
          'The length of a path, in pixels.',
          PATH,
          'number',
          (_, { url }) => trackAt(url).length,
        ),
        get_point: scriptFunction(
          "The point at a distance from the start, with the z of the path's object.",
          ALONG,
          'vector3',
          (_, { url, distance }) =>
            vector3([...trackAt(url).spotAt(distance).point, url.world.transforms.worldPosition(url.entity)[2]]),
        ),
        get_direction: scriptFunction(
          'The way that it runs at a distance from the start, as a vector of length 1.',
          ALONG,
          'vector3',
          (_, { url, distance }) => vector3(trackAt(url).spotAt(distance).direction),
        ),
        get_nearest_distance: scriptFunction(
          'The distance from the start at which it comes nearest to a position.',
          { ...PATH, position: 'vector3' },
          'number',
          (_, { url, position }) => trackAt(url).nearestDistance([position.x, position.y]),
        ),
      },
    },
  ],
  messages: {
    path_end_reached: {
      doc: "A path follower has reached the end of its path; or with at_start, the start. It goes to the follower's object.",
      fields: { at_start: 'boolean' },
    },
  },
};
