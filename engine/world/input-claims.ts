import type { InputEvent, InputState } from './input';

/** Who has the key, button or finger of an event. `nobody` also stands for an event that holds nothing down, such as typing. */
export type Holder = 'nobody' | 'filter' | 'game';

/** A name for what an event holds down or lets go of, and the event that lets go of it. */
function holdOf({
  down,
  up,
  touch,
  gamepad,
}: InputEvent): { name: string; isDown: boolean; release: InputEvent } | undefined {
  const code = down ?? up;
  if (code !== undefined) return { name: code, isDown: down !== undefined, release: { up: code } };
  if (touch)
    return { name: `finger ${touch.id}`, isDown: touch.at !== undefined, release: { touch: { id: touch.id } } };
  return (
    gamepad && {
      name: `${gamepad.index} ${gamepad.input}`,
      isDown: gamepad.value > 0,
      release: { gamepad: { ...gamepad, value: 0 } },
    }
  );
}

/** A replay may put several things in one event. A pointer is where it has moved to by the time that its button goes down. */
function partsOf({ pointer, ...rest }: InputEvent): InputEvent[] {
  return [...(pointer ? [{ pointer }] : []), ...Object.entries(rest).map(([kind, value]) => ({ [kind]: value }))];
}

/**
 * The events that are left for the game once `uses` has seen each. A press that it uses is kept from the game until its
 * release, and one that the game has is the game's until then, so neither ever sees half of a press. `owner` tells
 * one filter's claims from another's.
 */
export function unusedEvents(
  input: InputState,
  owner: string,
  events: readonly InputEvent[],
  uses: (event: InputEvent, holder: Holder) => boolean,
): readonly InputEvent[] {
  if (events.length === 0) return events;
  const fingers = Array.from(input.touches.keys(), (id) => `finger ${id}`);
  const withGame = new Set([...input.held, ...input.gamepads.keys(), ...fingers]);
  const isUsed = (event: InputEvent): boolean => {
    const hold = holdOf(event);
    if (!hold) return uses(event, 'nobody');
    const claim = `${owner} ${hold.name}`;
    const holder = input.claimed?.has(claim) ? 'filter' : withGame.has(hold.name) ? 'game' : 'nobody';
    const isClaimed = (uses(event, holder) && holder === 'nobody' && hold.isDown) || holder === 'filter';
    if (!hold.isDown) {
      input.claimed?.delete(claim);
      withGame.delete(hold.name);
    } else if (isClaimed) input.claimed = (input.claimed ?? new Map()).set(claim, hold.release);
    else withGame.add(hold.name);
    return isClaimed;
  };
  return events.flatMap((event) => {
    const left = partsOf(event).filter((part) => !isUsed(part));
    return left.length === 0 ? [] : [Object.assign({}, ...left)];
  });
}
