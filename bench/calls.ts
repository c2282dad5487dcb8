import { spawnSync } from 'node:child_process';
import type { ActionDeclaration } from '@cocos-mcp/contract';
import { GIT_OPTIONS, git } from '../test-support/checkouts';
import { addScene, LEVEL, MENU } from './generate';
import { type Call, DECLARED } from './timing';

/** By action: what is called in place of its own example. */
export type Variants = Record<string, Partial<Call>>;

const opening =
  (document: string): Call['prepare'] =>
  ({ ok }) =>
    ok('scene_control.open', { document }).then(() => undefined);

/** Commits a scene, and then on each of two branches adds a node to it, which Git alone cannot merge. */
export async function addHistory(root: string, scene: string): Promise<void> {
  const path = scene.slice('db://'.length);
  const commit = (): void => {
    git(root, 'add', '--force', '--', path, `${path}.meta`);
    git(root, 'commit', '-m', 'Edit');
  };
  git(root, 'init');
  commit();
  for (const [branch, start] of [
    ['theirs', 'HEAD'],
    ['ours', 'HEAD~1'],
  ] as const) {
    git(root, 'checkout', '-b', branch, start);
    await addScene(root, scene, [[{ name: branch }]], '/');
    commit();
  }
}

/** For any project that has had `addHistory` of this scene. */
export function variantsFor(document: string): Variants {
  const many = Array.from({ length: 300 }, (_, index) => ({ op: 'create', spec: { name: `New${index}` } }));
  return {
    'system_control.wait_for_project': { args: {} },
    'scene_query.diff': { args: { document, against: 'HEAD~1' } },
    'project_query.job': { args: { job: 'none' }, refusal: 'none' },
    'project_query.manifest': {
      async prepare({ ok }) {
        const { manifest } = await ok('scene_edit.batch', { document, ops: many, dryRun: true });
        return { cursor: manifest.cursor };
      },
    },
    'project_edit.merge': {
      // The merge fails, as it is meant to.
      prepare: async ({ root }) => void spawnSync('git', [...GIT_OPTIONS, 'merge', 'theirs'], { cwd: root }),
      finish: ({ root }) => git(root, 'reset', '--hard'),
    },
    'build_control.run': { args: { scene: document }, finish: ({ ok }) => ok('build_control.stop') },
    'build_control.preview': { args: {} },
  };
}

/** Where an action's own example does not fit the fixture. */
export const IN_FIXTURE: Variants = {
  ...variantsFor(MENU),
  'asset_edit.import': {
    args: { asset: 'db://assets/textures/logo.png', source: 'assets/textures/gem.png' },
  },
  'scene_control.open': { args: { document: MENU }, prepare: opening(LEVEL) },
  'scene_control.close': { prepare: opening('db://assets/prefabs/Coin.prefab') },
  'project_edit.repair': {
    args: { fix: 'asset', from: 'db://assets/textures/coin.png', to: 'db://assets/textures/gem.png' },
  },
  'game_query.explain_collision': { args: { node: 'Canvas/Player', other: 'Canvas/World/BonusCoin' } },
  'game_control.input': { args: { inputs: [{ key: 'ArrowRight' }] } },
};

export function callsOf(wanted: (action: ActionDeclaration) => unknown, variants: Variants): Call[] {
  return DECLARED.filter(wanted).map(({ name, example }) => {
    const { expectedRevisions: _placeholder, dryRun: _never, ...args } = example;
    return { name, action: name, args, ...variants[name] };
  });
}

/** Each action that needs no editor and no game. Of those, only `run` needs an engine. */
export function headlessCalls(variants: Variants, hasEngine: boolean): Call[] {
  return callsOf(
    ({ name, scope, needsEditor }) =>
      scope !== 'game' && !needsEditor && (hasEngine || !/^build_control\.(run|preview)$/.test(name)),
    variants,
  );
}
