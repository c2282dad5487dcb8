import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '@test/agent';
import { FIXTURE } from '@test/projects';
import { expect } from 'vitest';
import { differing, type Files, filesOf, restore, withoutNewIds } from './files';
import type { Rig } from './rig';

export const MENU = 'db://assets/scenes/Menu.scene';
export const LEVEL = 'db://assets/scenes/Level.scene';
export const COIN = 'db://assets/prefabs/Coin.prefab';
export const GEM = 'db://assets/textures/gem.png';
export const EAST = 'Canvas/World/EastIsland';
const CREDITS = 'db://assets/resources/credits.json';
const PANEL = readFileSync(join(FIXTURE, 'assets/textures/panel.png')).toString('base64');

interface Write {
  action: string;
  input: Record<string, unknown>;
  /** It changes several files one after another, so a fault can stop it between two of them. */
  inSteps?: boolean;
}

/** One write of each way in which the product changes the disk. Running the first one twice would show. */
export const WRITES: Record<string, Write> = {
  'edit a scene': {
    action: 'scene_edit.batch',
    input: { document: MENU, ops: [{ op: 'duplicate', node: 'Canvas/Title' }] },
  },
  'create a scene': { action: 'scene_control.create', input: { document: 'db://assets/new/关卡/A.scene' } },
  'move an image': { action: 'asset_edit.move', input: { asset: GEM, to: 'db://assets/items/gem.png' } },
  'delete an image': { action: 'asset_edit.delete', input: { asset: GEM } },
  'copy a folder': {
    action: 'asset_edit.copy',
    input: { asset: 'db://assets/scenes', to: 'db://assets/old' },
  },
  'move a folder': {
    action: 'asset_edit.move',
    input: { asset: 'db://assets/prefabs', to: 'db://assets/p' },
  },
  'delete a folder': { action: 'asset_edit.delete', input: { asset: 'db://assets/textures', force: true } },
  'import an image': { action: 'asset_edit.import', input: { asset: 'db://assets/b.png', base64: PANEL } },
  'write a file': { action: 'asset_edit.write', input: { asset: CREDITS, content: '{"by":"我们"}' } },
  'configure an image': { action: 'asset_edit.configure', input: { asset: GEM, values: { borderLeft: 4 } } },
  'change settings': {
    action: 'project_edit.set_settings',
    input: { settings: { physicsGroups: { ENEMY: true } } },
  },
  'edit a prefab': {
    action: 'scene_edit.apply',
    input: { document: COIN, parent: 'Coin', spec: { name: 'Glow', position: [1, 2, 0] } },
  },
  'replace an image': { action: 'asset_edit.import', input: { asset: GEM, base64: PANEL }, inSteps: true },
  'make a prefab': {
    action: 'prefab_edit.create',
    input: { document: LEVEL, node: 'Canvas/Player', prefab: 'db://assets/prefabs/Player.prefab' },
    inSteps: true,
  },
  'edit many documents': {
    action: 'scene_edit.bulk',
    input: { find: { component: 'Label' }, ops: [{ op: 'set', components: { Label: { isItalic: true } } }] },
    inSteps: true,
  },
};

/** Kinds of asset that the fixture lacks, with their values. */
export const MORE_ASSETS = {
  'db://assets/Red.mtl': { effect: 'standard', mainColor: '#ff0000' },
  'db://assets/Ice.pmtl': { friction: 0.1 },
  'db://assets/Jump.anim': {
    tracks: [
      {
        node: 'Icon',
        property: 'position',
        keys: [
          [0, [0, 0, 0]],
          [1, [0, 9, 0]],
        ],
      },
    ],
  },
};

/** Gives the project those assets, permissions and a Git history, so that every action has something to work on. */
export async function furnish({ root, agent }: Rig): Promise<void> {
  for (const [asset, values] of Object.entries(MORE_ASSETS))
    await agent.ok('asset_edit.create', { asset, values });
  writeFileSync(join(root, 'settings/cocos-mcp.json'), '{"formatVersion":1,"permissions":{"read":true}}');
  for (const command of ['init', 'add .', '-c user.name=T -c user.email=t@example.invalid commit -m T', 'gc'])
    execFileSync('git', command.split(' '), { cwd: root, stdio: 'ignore' });
}

/** The arguments with the revisions that they need now. */
export async function withRevisions(
  agent: Agent,
  { action, input }: Write,
): Promise<Record<string, unknown>> {
  const { revisions } = await agent.ok(action, { ...input, dryRun: true });
  return { ...input, expectedRevisions: revisions };
}

/** A write, and what it does when nothing goes wrong. */
export interface Rehearsal extends Write {
  name: string;
  before: Files;
  after: Files;
  steps: string[];
}

export async function rehearse(rig: Rig, writes = WRITES): Promise<Rehearsal[]> {
  const before = filesOf(rig.root);
  const rehearsals: Rehearsal[] = [];
  for (const [name, write] of Object.entries(writes)) {
    const input = await withRevisions(rig.agent, write);
    rig.set({ record: true });
    expect(await rig.agent.ok(write.action, input), name).toMatchObject({ status: 'applied' });
    const after = withoutNewIds(filesOf(rig.root), before);
    rehearsals.push({ ...write, name, input, before, after, steps: rig.steps() });
    restore(rig.root, before);
  }
  rig.set({});
  return rehearsals;
}

/** Fails unless each file is the old one or the new one. */
export function outcomeOf(root: string, { name, before, after }: Rehearsal): 'old' | 'new' | 'mixed' {
  const now = withoutNewIds(filesOf(root), before);
  const [notOld, notNew] = [differing(now, before), differing(now, after)];
  expect(
    notOld.filter((file) => notNew.includes(file)),
    `${name}: neither old nor new`,
  ).toEqual([]);
  return notOld.length === 0 ? 'old' : notNew.length === 0 ? 'new' : 'mixed';
}

/** The steps at which a name in the project changes. */
export function renamesOf({ steps }: Rehearsal): number[] {
  return steps.flatMap((step, index) => (step.endsWith('in the project') ? [index] : []));
}
