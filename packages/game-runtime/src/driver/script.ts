import { type Condition, type GameInput, quote, Refusal, type TimedInput } from '@cocos-mcp/contract';
import type { ScheduledInput } from '../facts';
import { giveFingers, isPress } from './fingers';
import { keyCode } from './keys';

type Script = GameInput<'game_control.play'>;

const KINDS = ['tap', 'drag', 'pinch', 'key', 'text', 'call'] as const;
const DRAG_FRAMES = 10;
/** What has just appeared still moves: a Label sizes itself, and its Layout and Widgets follow a frame later. */
const LAYOUT_FRAMES = 4;
const FRAMES_WITH_UNTIL = 600;

function refuse(message: string): never {
  throw new Refusal(
    'INVALID_ARGUMENT',
    message,
    'system_control {"action":"describe","name":"game_control.play"}',
  );
}

function schedule(input: TimedInput, index: number, after: number): ScheduledInput {
  const kinds = KINDS.filter((kind) => input[kind] !== undefined);
  const [kind] = kinds;
  if (kinds.length !== 1)
    refuse(`inputs[${index}] needs exactly one of ${KINDS.join(', ')}: ${quote(input)}`);
  if ((kind === 'drag') !== (input.to !== undefined)) refuse(`inputs[${index}]: drag and to go together.`);
  if ((kind === 'pinch') !== (input.gap !== undefined))
    refuse(`inputs[${index}]: pinch and gap go together.`);
  if (kind !== 'tap' && kind !== 'drag' && input.button)
    refuse(`inputs[${index}]: button is for tap and drag.`);
  if (kind !== 'call' && input.input) refuse(`inputs[${index}]: input is for call.`);
  const usualFrames = kind === 'drag' || kind === 'pinch' ? DRAG_FRAMES : 1;
  return {
    ...input,
    button: input.button === 'left' ? undefined : input.button,
    key: input.key === undefined ? undefined : keyCode(input.key),
    frame: input.frame ?? after,
    frames: kind === 'call' || kind === 'text' ? 0 : (input.frames ?? usualFrames),
  };
}

/** A condition that tests nothing would always hold. */
function checkCondition(condition: Condition, at: string): void {
  const { equals, within, above, below, exists } = condition;
  if (equals === null) refuse(`${at}: for a value that is null or gone, write "exists":false.`);
  if (within !== undefined && equals === undefined) refuse(`${at}: within needs equals.`);
  if ([equals, above, below, exists].every((test) => test === undefined)) {
    refuse(`${at} needs equals, above, below or exists: ${quote(condition)}`);
  }
}

/** Checks what the schema cannot, and gives each input its frames, so that a bad script never half runs. */
export function planScript(script: Script): Omit<Script, 'inputs'> & { inputs: ScheduledInput[] } {
  const fresh = script.restart || script.scene !== undefined;
  let lastEnd = 0;
  const inputs = (script.inputs ?? []).map((input, index) => {
    const pause = isPress(input) && (fresh || index > 0) ? LAYOUT_FRAMES : Math.min(index, 1);
    const scheduled = schedule(input, index, lastEnd + pause);
    lastEnd = scheduled.frame + scheduled.frames;
    return scheduled;
  });
  const end = Math.max(0, ...inputs.map(({ frame, frames }) => frame + frames + 1));
  const checked = (script.expect ?? []).map(({ frame = 0 }) => frame);
  const wanted = Math.max(end, ...checked, script.until ? FRAMES_WITH_UNTIL : 0);
  // A fresh scene's start() runs in its first frame, and a playtest must see what that throws.
  const frames = script.frames ?? Math.max(wanted, fresh ? 1 : 0);

  const late = inputs.findIndex(({ frame }) => frame > frames);
  if (late >= 0)
    refuse(`inputs[${late}] starts at frame ${inputs[late]?.frame}, but the play has ${frames} frames.`);
  const clash = giveFingers(inputs);
  if (clash) refuse(clash);

  if (script.until) checkCondition(script.until, 'until');
  script.expect?.forEach((expectation, index) => {
    checkCondition(expectation, `expect[${index}]`);
    if (expectation.when && expectation.frame !== undefined)
      refuse(`expect[${index}] takes when or frame, not both.`);
    if (expectation.when && !(script.frames ?? wanted))
      refuse(`expect[${index}] looks at every frame, so give frames, inputs or until.`);
  });
  return { ...script, inputs, frames };
}
