import { callTool } from '@cocos-mcp/manager/client';
import { serveOne } from '../headless/serve-one';
import type { Target } from './run';

interface OwnGame {
  target: Pick<Target, 'project' | 'game'>;
  /** The one that the game starts with. */
  scene?: string;
  close(): Promise<void>;
}

/** Runs a folder's game in a hidden browser. A game that a person has open is left alone. */
export async function startOwnGame(dir: string, port: number | undefined): Promise<OwnGame> {
  const { manager, projectId, close } = await serveOne(dir, port);
  const reply = await callTool(manager, 'build_control.run', { projectId });
  const { gameId, scene, unavailable, error } = JSON.parse(reply.text);
  if (error) {
    await close();
    throw new Error([error.message, error.next].filter(Boolean).join('\n'));
  }
  for (const { asset, reason } of unavailable)
    console.error(`Unavailable: ${asset}: ${reason}`.replace(/\p{Cc}/gu, ' '));
  return {
    target: { project: projectId, game: gameId },
    scene,
    close: () => callTool(manager, 'build_control.stop', { projectId }).then(close, close),
  };
}
