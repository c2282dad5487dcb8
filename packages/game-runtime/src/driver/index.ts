// The half of each game action that needs no live objects. It runs in the Manager, so the game's half stays small.
import { type GameActionName, type PlayResult, Refusal, type Reply } from '@cocos-mcp/contract';
import type { CollisionFacts, FrameFacts } from '../facts';
import { explainCollision } from './collision';
import { type Answer, toReply } from './replies';
import { planScript } from './script';
import { summariseFrames } from './stats';
import { compactPlay } from './trace';

const COMMAND_MILLISECONDS = 10_000;
/** For commands that step frames or load a scene. */
const LONG_COMMAND_MILLISECONDS = 45_000;

/**
 * Carries out an action whose input is valid. `ask` sends a command to a game whose runtime has at least that revision,
 * and waits that long for its answer.
 */
export async function driveGame(
  name: GameActionName,
  { projectId, gameId, ...input }: Record<string, unknown>,
  ask: (input: object, milliseconds: number, revision: number) => Promise<Answer>,
): Promise<Reply> {
  const scripted = name === 'game_control.play' || name === 'game_control.input';
  const usual =
    scripted || name === 'game_control.restart' ? LONG_COMMAND_MILLISECONDS : COMMAND_MILLISECONDS;
  const script = scripted ? planScript(input) : undefined;
  const isRecent =
    name === 'game_query.stats' || script?.inputs.some(({ fingers, button }) => fingers ?? button);
  const answer = await ask(script ?? input, Number(input.timeoutMs ?? usual), isRecent ? 1 : 0);
  try {
    if (answer.result && scripted) {
      answer.result = compactPlay(answer.result as PlayResult, input.samples as number | undefined);
    } else if (answer.result && name === 'game_query.explain_collision') {
      answer.result = explainCollision(answer.result as CollisionFacts);
    } else if (answer.result && name === 'game_query.stats') {
      answer.result = summariseFrames(answer.result as FrameFacts);
    }
    return toReply(answer);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      'GAME_ERROR',
      `The game's answer makes no sense (${(error as Error).message}). The call may have run.`,
      'project_edit install_runtime, then reload the game.',
    );
  }
}
