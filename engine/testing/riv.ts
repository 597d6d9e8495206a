const uint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...uint(value >>> 7)]);
const float = (value: number) => [...new Uint8Array(Float32Array.of(value).buffer)];
const text = (value: string) => [value.length, ...new TextEncoder().encode(value)];
/** Its type's key, then each property's key and value. */
const object = (type: number, properties: Record<number, number[]> = {}) => [
  ...uint(type),
  ...Object.entries(properties).flatMap(([key, bytes]) => [...uint(Number(key)), ...bytes]),
  0,
];

/**
 * A Rive file of our own: an artboard 200 by 100 with a red square, 40 a side, which "slide" moves from x = 20 to 180 in
 * a second. The state machine "machine" has a number "speed", and a trigger "go" that starts "slide" and reports "left".
 */
export const BOX_RIV = Uint8Array.from([
  ...[...new TextEncoder().encode('RIVE'), 7, 0, 0, 0],
  ...object(23), // Backboard
  ...object(1, { 4: text('board'), 7: float(200), 8: float(100) }), // Artboard
  ...object(3, { 5: [0], 13: float(20), 14: float(30) }), // Shape
  ...object(7, { 5: [1], 20: float(40), 21: float(40) }), // Rectangle
  ...object(20, { 5: [1] }), // Fill
  ...object(18, { 5: [3], 37: [0, 0, 255, 255] }), // SolidColor
  ...object(128, { 4: text('left'), 5: [0] }), // Event
  ...object(31, { 55: text('slide'), 56: [60], 57: [60] }), // LinearAnimation
  ...object(25, { 51: [1] }), // KeyedObject
  ...object(26, { 53: [13] }), // KeyedProperty
  ...object(30, { 67: [0], 68: [1], 70: float(20) }), // KeyFrameDouble
  ...object(30, { 67: [60], 68: [1], 70: float(180) }),
  ...object(53, { 55: text('machine') }), // StateMachine
  ...object(56, { 138: text('speed') }), // StateMachineNumber
  ...object(58, { 138: text('go') }), // StateMachineTrigger
  ...object(57), // StateMachineLayer
  ...object(61, { 149: [0] }), // AnimationState
  ...object(169, { 392: [5], 393: [0] }), // StateMachineFireEvent
  ...object(62), // AnyState
  ...object(64), // ExitState
  ...object(63), // EntryState
  ...object(65, { 151: [0] }), // StateTransition
  ...object(68, { 155: [1] }), // TransitionTriggerCondition
]);
