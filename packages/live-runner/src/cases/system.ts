import assert from 'node:assert/strict';
import { contractDigest, type ManagerStatus } from '@cocos-mcp/contract';
import { listingOf } from '../fixture/manager-link';
import type { LiveCase } from './case';

// The Manager may serve other people's projects, so no failure message here shows its whole list.
export const systemCases: LiveCase[] = [
  {
    id: 'LIVE-SYS-001',
    title: 'lists the project as open in Creator',
    kind: 'read',
    actions: ['system_control.list_projects'],
    async run({ agent }) {
      const listing = await agent.until('the project to be listed as ready', async () => {
        const { projects } = await agent.json('system_control.list_projects');
        const found = listingOf(agent.fixture, projects);
        return found?.state === 'ready' && found;
      });
      assert.equal(listing.name, agent.fixture.name);
      assert.match(listing.creatorVersion ?? '', /^3\.8\./);
    },
  },
  {
    id: 'LIVE-SYS-002',
    title: "reports this checkout's contract, on loopback",
    kind: 'read',
    actions: ['system_control.status'],
    async run({ agent }) {
      const { url, contract } = (await agent.json('system_control.status')) as Record<string, unknown> &
        ManagerStatus;
      assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
      assert.equal(contract.digest, contractDigest());
    },
  },
  {
    id: 'LIVE-SYS-003',
    title: 'describes an action, and refuses a misspelt one',
    kind: 'read',
    actions: ['system_control.describe'],
    async run({ agent }) {
      assert.match(
        (await agent.answer('system_control.describe', { name: 'scene_edit.apply' })).text,
        /"prune"/,
      );
      assert.equal(
        await agent.refusal('system_control.describe', { name: 'scene_edit.aply' }),
        'INVALID_ARGUMENT',
      );
    },
  },
  {
    id: 'LIVE-SYS-004',
    title: 'waits for the project',
    kind: 'read',
    actions: ['system_control.wait_for_project'],
    async run({ agent }) {
      const { project } = await agent.json('system_control.wait_for_project', { mode: 'creator' });
      assert.deepEqual([project.projectId, project.state], [agent.fixture.projectId, 'ready']);
    },
  },
  {
    id: 'LIVE-SYS-005',
    title: 'keeps two projects on one Manager apart',
    kind: 'pair',
    actions: ['scene_control.create', 'scene_query.tree'],
    async run({ agent, other, scratch }) {
      assert.ok(other);
      const [first, second] = [`${scratch}/First.scene`, `${scratch}/Second.scene`];
      await Promise.all([
        agent.write('scene_control.create', { document: first }),
        other.write('scene_control.create', { document: second }),
      ]);
      assert.deepEqual(
        [agent, other].map((one) => [one.exists(first), one.exists(second)]),
        [
          [true, false],
          [false, true],
        ],
      );
      assert.equal(await agent.refusal('scene_query.tree', { document: second }), 'ASSET_NOT_FOUND');
    },
  },
];
