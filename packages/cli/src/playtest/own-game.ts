import type { ActionOutput } from '@cocos-mcp/contract';
import { callTool, type ManagerAddress } from '@cocos-mcp/manager/client';
import { serveAndCall } from '../headless/serve-and-call';
import { printable } from '../support/printable';
import type { Target } from './run';

interface OwnGame {
  manager: ManagerAddress;
  target: Pick<Target, 'project' | 'game'>;
  /** The one that the game starts with. */
  scene?: string;
  close(): Promise<void>;
}

/** Runs a folder's game in a hidden browser. A game that a person has open is left alone. */
export async function startOwnGame(dir: string, port: number | undefined): Promise<OwnGame> {
  const { manager, projectId, result, close } = await serveAndCall<ActionOutput<'build_control.run'>>(
    dir,
    port,
    'build_control.run',
  );
  const { gameId, scene, unavailable } = result;
  for (const { asset, reason } of unavailable) console.error(printable(`Unavailable: ${asset}: ${reason}`));
  return {
    manager,
    target: { project: projectId, game: gameId },
    scene,
    close: () => callTool(manager, 'build_control.stop', { projectId }).then(close, close),
  };
}
