import { isJsonArray, type JsonObject } from '../../base/json';
import type { Finding } from '../../base/problem';
import { liveData } from '../../document/schema/field-values';
import { type DataOf, field } from '../../document/schema/fields';
import { STREAM_ARRAYS, STREAM_TYPES, type StreamBuffer } from '../../scripting/api/buffers';

export const BUFFER_SUFFIX = '.buffer.json';

const streamFields = {
  name: field.string('position', { doc: 'The name of the input in the vertex shader.' }),
  type: field.numberedChoice('float32', STREAM_TYPES, { doc: 'How each value is stored.' }),
  count: field.number(3, { doc: 'Values for each vertex.', integer: true, min: 1, max: 16 }),
  data: field.custom<number[]>([], {
    doc: 'The values of the first vertex, then those of the second, and so on.',
    widget: 'json',
    fault: (value) => (isJsonArray(value) && value.every(Number.isFinite) ? undefined : 'must be a list of numbers'),
  }),
};

export const bufferFields = {
  streams: field.list(field.record(streamFields, { doc: 'One thing that is known about every vertex.' }), {
    doc: 'Such as position, normal, texcoord0 and color.',
    itemLabel: 'Stream',
  }),
};

export function checkBuffer({ streams }: DataOf<typeof bufferFields>): Finding[] {
  return streams.flatMap(({ name, count, data }, i): Finding[] => {
    const error = (part: string, message: string): Finding[] => [
      { severity: 'error', field: `streams[${i}].${part}`, message },
    ];
    const first = streams[0].data.length / streams[0].count;
    if (name === '' || streams.findIndex((other) => other.name === name) < i)
      return error('name', 'Give each stream a name of its own.');
    if (data.length % count !== 0)
      return error('data', `"${name}" has ${data.length} values, which do not divide into vertices of ${count}.`);
    if (data.length / count === first || !Number.isInteger(first)) return [];
    return error(
      'data',
      `"${name}" has ${data.length / count} vertices, and "${streams[0].name}" has ${first}. Make them agree.`,
    );
  });
}

const parsed = new WeakMap<JsonObject, StreamBuffer>();

/** `values` must be valid. The result is shared: do not write to it. */
export function readBuffer(values: JsonObject): StreamBuffer {
  const known = parsed.get(values);
  if (known) return known;
  const streams = liveData(bufferFields, values).streams.map(({ data, ...stream }) => {
    const array = new STREAM_ARRAYS[stream.type](data.length);
    array.set(data);
    return { ...stream, values: array };
  });
  parsed.set(values, {
    count: streams.length > 0 ? streams[0].values.length / streams[0].count : 0,
    streams,
    metadata: {},
  });
  return readBuffer(values);
}
