import type { ScheduledInput } from '../facts';

/** The engine drops a further touch. */
const MAX_FINGERS = 8;

export function isPress({ tap, drag, pinch }: Partial<ScheduledInput>): boolean {
  return (tap ?? drag ?? pinch) !== undefined;
}

/** A press alone is the mouse's. A pinch, and presses that overlap, get fingers. Gives what is wrong, if anything. */
export function giveFingers(inputs: ScheduledInput[]): string | undefined {
  let held: ScheduledInput[] = [];
  for (const press of inputs.filter(isPress).sort((a, b) => a.frame - b.frame)) {
    held = [...held.filter(({ frame, frames }) => frame + frames > press.frame), press];
    if (held.length === 1 && press.pinch === undefined) continue;
    for (const each of held) {
      if (each.button) return `At frame ${press.frame} several fingers are down, and a finger has no button.`;
      const taken = held.flatMap(({ fingers = [] }) => fingers);
      const free = [...Array(MAX_FINGERS).keys()].filter((finger) => !taken.includes(finger));
      const needed = each.pinch === undefined ? 1 : 2;
      each.fingers ??= free.slice(0, needed);
      if (each.fingers.length < needed)
        return `At frame ${press.frame} over ${MAX_FINGERS} fingers are down.`;
    }
  }
  return undefined;
}
