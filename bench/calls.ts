import type { Agent } from '../test-support/agent';

/** How to time an action whose own example does not fit the fixture. */
export interface Call {
  args?: Record<string, unknown>;
  /** Not timed; gives further arguments. */
  prepare?(agent: Pick<Agent, 'ok'>): Promise<Record<string, unknown> | undefined>;
  /** The error that is the right answer here. */
  refusal?: string;
}

const MENU = 'db://assets/scenes/Menu.scene';
const LEVEL = 'db://assets/scenes/Level.scene';

const opening =
  (document: string): Call['prepare'] =>
  (agent) =>
    agent.ok('scene_control.open', { document }).then(() => undefined);

export const CALLS: Record<string, Call> = {
  'system_control.wait_for_project': { args: {} },
  'asset_edit.import': {
    args: { asset: 'db://assets/textures/logo.png', source: 'assets/textures/gem.png' },
  },
  'project_query.job': { args: { job: 'none' }, refusal: 'none' },
  'scene_control.open': { args: { document: MENU }, prepare: opening(LEVEL) },
  'scene_control.close': { prepare: opening('db://assets/prefabs/Coin.prefab') },
  'build_control.preview': { args: {} },
  'project_edit.repair': {
    args: { fix: 'asset', from: 'db://assets/textures/coin.png', to: 'db://assets/textures/gem.png' },
  },
  'game_query.explain_collision': { args: { node: 'Canvas/Player', other: 'Canvas/World/BonusCoin' } },
  'game_control.input': { args: { inputs: [{ key: 'ArrowRight' }] } },
};
