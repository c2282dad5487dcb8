import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI } from '@test/home';
import { serve } from '@test/serve';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { filesOf, restore, stampsOf, unpaired } from './files';
import { eventually, Rig } from './rig';
import { PATIENCE, SOAK, sized, tell } from './size';
import { COIN, outcomeOf, type Rehearsal, rehearse, renamesOf } from './writes';

const create = (agent, name) => agent.call('asset_edit.create', { asset: `db://assets/${name}.json` });
const projectsOf = async (agent) => (await agent.ok('system_control.list_projects')).projects;

it('loses no verified write of two servers with different state folders', { timeout: PATIENCE }, async () => {
  const first = await serve();
  const servers = [first, await serve(first.root)];
  onTestFinished(() => Promise.all(servers.map((server) => server.close())));
  const read = async (server) => server.ok('scene_query.get', { document: COIN, node: 'Coin' });
  const xOf = ({ node }) => node.position?.[0] ?? 0;
  const start = xOf(await read(first));
  const tally = { increments: [0, 0], conflicts: 0 };
  const work = async (server, index) => {
    while (tally.increments[index] < sized(40, 2000)) {
      const seen = await read(server);
      const { body, text } = await server.call('scene_edit.batch', {
        document: COIN,
        ops: [{ op: 'set', node: 'Coin', props: { position: [xOf(seen) + 1, 0, 0] } }],
        expectedRevisions: { [COIN]: seen.revision },
      });
      if (body.status === 'applied') tally.increments[index]++;
      else {
        expect(body, text).toEqual({ error: expect.objectContaining({ code: 'REVISION_CONFLICT' }) });
        tally.conflicts++;
      }
    }
  };
  await Promise.all(servers.map(work));
  expect(xOf(await read(first)) - start).toBe(tally.increments[0] + tally.increments[1]);
  expect(tally.conflicts).toBeGreaterThan(0);
  tell('two state folders', tally);
});

describe.skipIf(process.platform === 'win32')('a server that stands still', { timeout: PATIENCE }, () => {
  let rig: Rig;
  let writes: Rehearsal[];

  beforeAll(async () => {
    rig = await Rig.start();
    writes = await rehearse(rig);
  }, PATIENCE);
  afterAll(() => rig.close());

  /** Without the shim, so that the faults are the rig's Worker's alone. */
  const plainHome = () => ({ ...rig.home, env: { ...rig.home.env, NODE_OPTIONS: '' } });

  it('is not taken for suspended while it is busy in a synchronous write', async () => {
    const others = [await serve(rig.root, { home: plainHome() }), await serve(rig.root)];
    onTestFinished(() => Promise.all(others.map((other) => other.close())));
    const [write] = writes;
    rig.set({ holdAt: renamesOf(write)[0] });
    const call = rig.agent.call(write.action, write.input);
    await rig.held();
    const waiting = others[1].call(write.action, write.input);
    expect(await Promise.race([call, waiting, sleep(4500, 'both wait')])).toBe('both wait');
    rig.release();
    expect((await call).body.status).toBe('applied');
    expect((await waiting).body.error.code).toBe('REVISION_CONFLICT');
    rig.set({});
    restore(rig.root, write.before);
  });

  it.each(['SIGINT', 'SIGTERM', 'SIGHUP'])(
    'ends a write that is under way before it obeys %s',
    async (signal) => {
      const write = writes.find(({ name }) => name === 'edit many documents');
      const server = rig.agent.process;
      rig.set({ holdAt: renamesOf(write)[0] });
      const call = rig.agent.call(write.action, write.input);
      await rig.held();
      server.kill(signal);
      await sleep(300);
      rig.release();
      await Promise.all([call, rig.workerEnded()]);
      const outcome = [server.exitCode, outcomeOf(rig.root, write)];
      rig.set({});
      await rig.startWorker();
      restore(rig.root, write.before);
      expect(outcome).toEqual([0, 'new']);
    },
  );

  it('is replaced when it is suspended in mid-write, and changes nothing when it wakes', async () => {
    const sleeper = rig.agent.process;
    onTestFinished(() => void sleeper.kill('SIGCONT'));
    const everyChange = writes.flatMap((write) => renamesOf(write).map((at) => ({ write, at })));
    const folderMove = writes.find(({ name }) => name === 'move a folder');
    const moments = SOAK
      ? everyChange
      : [everyChange[0], { write: folderMove, at: renamesOf(folderMove)[1] }];
    const seconds = [];
    for (const [index, { write, at }] of moments.entries()) {
      const label = `${write.name}, suspended before step ${at}`;
      // In turn a standby of the same Manager, and a server with another state folder.
      const other = await serve(rig.root, index % 2 ? {} : { home: plainHome() });
      rig.set({ stopAt: at });
      const call = rig.agent.call(write.action, write.input);
      await rig.held();
      const stoppedAt = Date.now();
      const queued = create(rig.agent, 'queued');
      await eventually(async () => expect((await create(other, 'next')).body.status).toBe('applied'));
      seconds.push((Date.now() - stoppedAt) / 1000);
      expect((await call).body.status, label).toBe('unknown');
      expect((await queued).body.status, label).toBe('unknown');
      expect(unpaired(filesOf(rig.root)), label).toEqual([]);
      const { 'assets/next.json': _file, 'assets/next.json.meta': _meta, ...files } = filesOf(rig.root);
      restore(rig.root, files);
      const outcome = outcomeOf(rig.root, write);
      if (!write.inSteps) expect(outcome, label).not.toBe('mixed');

      // Once more as the sleeper's plan saw it, so that only the lock can stop it.
      restore(rig.root, write.before);
      const stamps = stampsOf(rig.root);
      await other.close();
      await eventually(async () => expect(await projectsOf(rig.agent)).toEqual([]));
      rig.set({});
      rig.release();
      sleeper.kill('SIGCONT');
      await eventually(() => rig.agent.ok('project_query.info'));
      expect(stampsOf(rig.root), label).toEqual(stamps);
    }
    tell('suspended', { moments: moments.length, slowestTakeOverSeconds: Math.max(...seconds) });
  });

  it('does not block the other clients of a suspended stdio server', async () => {
    const served = await serve();
    onTestFinished(() => served.close());
    const { root, home } = served;
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'stdio', root],
      env: home.env,
    });
    const client = new Client({ name: 'test', version: '0' });
    await client.connect(transport);
    onTestFinished(async () => {
      process.kill(transport.pid, 'SIGCONT');
      await client.close();
    });
    await eventually(async () => expect(await projectsOf(served)).toMatchObject([{ standby: 1 }]));
    served.process.kill();
    await eventually(async () => expect((await projectsOf(served))[0].standby).toBeUndefined());
    const standby = await serve(root, { home });
    onTestFinished(() => standby.close());

    process.kill(transport.pid, 'SIGSTOP');
    await eventually(async () => expect((await projectsOf(standby))[0].standby).toBeUndefined());
    expect((await create(standby, 'next')).body.status).toBe('applied');
    process.kill(transport.pid, 'SIGCONT');
    await eventually(async () =>
      expect(await projectsOf(standby)).toMatchObject([{ state: 'ready', standby: 1 }]),
    );
  });
});
