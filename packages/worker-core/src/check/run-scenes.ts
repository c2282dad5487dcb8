import { LIMITS, type Problem, Refusal } from '@cocos-mcp/contract';
import type { GameRunner } from '@cocos-mcp/game-runner';
import type { Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { isScene } from '@cocos-mcp/project-model/kinds';
import { readSettings } from '../identity/settings';

export interface RunFindings {
  problems: Problem[];
  notChecked: string[];
}

/** Leaves time for the scene under way, and for the reply. */
export const RUN_MILLISECONDS = LIMITS.replyMilliseconds / 2;

/** Starts each scene on its own, and collects what it throws or logs as an error in its first second. */
export async function runScenes(
  runner: GameRunner,
  project: Project,
  { under = ASSETS_URL, milliseconds = Number.POSITIVE_INFINITY } = {},
): Promise<RunFindings> {
  const scenes = project.assets.all().filter((asset) => isScene(asset) && isUnder(asset.url, under));
  const { allowedHosts } = readSettings(project.root);
  const end = performance.now() + milliseconds;
  const [problems, notChecked]: [Problem[], Set<string>] = [[], new Set()];
  for (const { url } of scenes) {
    if (performance.now() > end) {
      notChecked.add(`${url} was not run, for lack of time. Give it as under, or use cocos-mcp check --run.`);
      continue;
    }
    const tryOut = (): ReturnType<GameRunner['tryOut']> =>
      runner.tryOut(project, { from: 'source', scene: url, allowedHosts });
    const { errors, unavailable } = await tryOut()
      // A browser that ends only once is not the scene's fault.
      .catch((error) =>
        error instanceof Refusal && error.code === 'GAME_LOST' ? tryOut() : Promise.reject(error),
      )
      .catch((error) => {
        if (!(error instanceof Refusal) || !['GAME_ERROR', 'GAME_LOST'].includes(error.code)) throw error;
        return { errors: [error.message], unavailable: [] };
      });
    problems.push(
      ...errors.map(
        (message): Problem => ({
          kind: 'runtime_error',
          asset: url,
          message,
          cure: 'Correct what the message names.',
        }),
      ),
    );
    for (const { asset, reason } of unavailable) notChecked.add(`The run lacked ${asset}. ${reason}`);
  }
  return { problems, notChecked: [...notChecked] };
}
