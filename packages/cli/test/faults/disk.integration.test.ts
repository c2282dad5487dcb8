import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { type Answer, connectAgent } from '@test/agent';
import { FIXTURE, scratchFolder } from '@test/projects';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { differing, filesOf, restore, unpaired } from './files';
import { eventually, Rig } from './rig';
import { PATIENCE, SOAK, sized, tell } from './size';
import { MENU, outcomeOf, type Rehearsal, rehearse, renamesOf } from './writes';

let rig: Rig;
let writes: Rehearsal[];

beforeAll(async () => {
  rig = await Rig.start();
  writes = await rehearse(rig);
}, PATIENCE);
afterAll(() => rig.close());

/** The reply says what the disk shows, and a failure names its cause. True if the write landed. */
function expectTrueStatus(root: string, write: Rehearsal, { body, isError, text }: Answer, cause: string) {
  const [outcome, label] = [outcomeOf(root, write), `${write.name}: ${text}`];
  expect(unpaired(filesOf(root)), label).toEqual([]);
  expect(isError, label).toBe(outcome !== 'new');
  if (isError) {
    expect(body.error, label).toMatchObject({
      code: 'WRITE_FAILED',
      message: expect.stringContaining(cause),
    });
    expect(body.status ?? 'partial', label).toBe('partial');
    expect((body.manifest?.changes ?? []).length > 0, label).toBe(outcome === 'mixed');
    if (!write.inSteps) expect(outcome, label).toBe('old');
  } else expect(body.status, label).toBe('applied');
  return !isError;
}

async function attempt(write: Rehearsal, cause: string) {
  const landed = expectTrueStatus(rig.root, write, await rig.agent.call(write.action, write.input), cause);
  restore(rig.root, write.before);
  return landed;
}

/** A small file system of its own, where the machine allows one. */
function mountSmallDisk(skip): string {
  const folder = scratchFolder();
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=2m', 'tmpfs', folder]).status === 0;
  if (!mounted) {
    console.warn('Skipped a real small disk: a tmpfs cannot be mounted here.');
    skip();
  }
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  return folder;
}

describe('a full disk', { timeout: PATIENCE }, () => {
  it('stores no part of a file, wherever the room ends', async () => {
    const landed = [];
    for (const write of writes) {
      for (const roomInBytes of SOAK ? [0, 1, 10, 100, 300, 1000, 3000, 10_000, 30_000, 1e6] : [10, 3000]) {
        rig.set({ roomInBytes });
        landed.push(await attempt(write, 'the disk is full'));
        if (roomInBytes <= 10) expect(landed.at(-1), write.name).toBe(false);
      }
    }
    rig.set({});
    expect(landed).toContain(true);
    tell('full disk, simulated', { writes: landed.length, failed: landed.filter((is) => !is).length });
  });

  it('is the same on a real one, and writes work again once there is room', async ({ skip }) => {
    const disk = mountSmallDisk(skip);
    const root = join(disk, 'game');
    cpSync(FIXTURE, root, { recursive: true });
    const real = await Rig.start({ root });
    onTestFinished(() => real.close());
    const ballast = join(disk, 'ballast');
    const landed = [];
    for (const write of writes) {
      for (const pages of SOAK ? [0, 1, 2, 3, 5, 8, 13] : [0, 2]) {
        expect(() => writeFileSync(ballast, Buffer.alloc(2 ** 21))).toThrow('ENOSPC');
        truncateSync(ballast, statSync(ballast).size - pages * 4096);
        const answer = await real.agent.call(write.action, write.input);
        landed.push(expectTrueStatus(root, write, answer, 'the disk is full'));
        rmSync(ballast);
        restore(root, write.before);
      }
    }
    expect(landed[1]).toBe(false);
    expect(await real.agent.ok(writes[0].action, writes[0].input)).toMatchObject({ status: 'applied' });
    tell('full disk, tmpfs', { writes: landed.length, failed: landed.filter((is) => !is).length });
  });
});

it('writes when temp/ is a link to another drive', async ({ skip }) => {
  const [disk, temp] = [mountSmallDisk(skip), join(rig.root, 'temp')];
  rmSync(temp, { recursive: true });
  symlinkSync(disk, temp);
  onTestFinished(() => rmSync(temp));
  for (const write of writes) expect(await attempt(write, '')).toBe(true);
  expect(readdirSync(disk)).toEqual([]);
});

it('writes on a disk that has no hard links', async () => {
  rig.set({ noLinks: true });
  for (const write of writes) expect(await attempt(write, ''), write.name).toBe(true);
  rig.set({});
});

describe('a file that is locked as on Windows', { timeout: PATIENCE }, () => {
  it('is waited for, as a virus scanner soon lets go', async () => {
    for (const write of writes) {
      rig.set({ lock: { at: renamesOf(write).at(-1), code: 'EPERM', times: 5 } });
      expect(await attempt(write, ''), write.name).toBe(true);
    }
  });

  it('fails the write when it stays locked, and parts no file from its meta', async () => {
    const locks = writes.slice(0, sized(4, writes.length)).flatMap((write) =>
      renamesOf(write)
        .slice(sized(-1, 0))
        .map((at) => ({ write, at })),
    );
    for (const { write, at } of locks) {
      rig.set({ lock: { at, code: at % 2 ? 'EBUSY' : 'EPERM' } });
      expect(await attempt(write, 'another program has it open'), write.name).toBe(false);
    }
    rig.set({});
    tell('locks', { writes: locks.length });
  });
});

describe('a client that hangs up', () => {
  it('has its write land once, and a retry is refused', async () => {
    const [write] = writes;
    const leaver = await connectAgent(rig.home.url, rig.agent.projectId);
    rig.set({ holdAt: 1 });
    const calls = [1, 2, 3].map(() => leaver.call(write.action, write.input).catch(() => 'gone'));
    await rig.held();
    await leaver.close();
    expect(await Promise.all(calls)).toEqual(['gone', 'gone', 'gone']);
    rig.release();
    expect((await rig.agent.call(write.action, write.input)).body.error.code).toBe('REVISION_CONFLICT');
    expect(outcomeOf(rig.root, write)).toBe('new');
    restore(rig.root, write.before);
  });
});

describe('a project folder that vanishes', () => {
  const served = () =>
    rig.agent.ok('system_control.wait_for_project', { projectId: rig.agent.projectId, timeoutMs: 30_000 });

  it('is refused with the reason, and served again when it is back', async () => {
    renameSync(rig.root, `${rig.root} away`);
    for (const { action, input } of writes) {
      expect((await rig.agent.call(action, input)).body.error.code).toMatch(/^PROJECT_(REFUSED|NOT_FOUND)$/);
    }
    expect((await rig.agent.ok('system_control.list_projects')).projects).toMatchObject([
      { state: 'refused', reason: expect.stringContaining('does not exist') },
    ]);
    expect(existsSync(rig.root)).toBe(false);
    renameSync(`${rig.root} away`, rig.root);
    await served();
    expect(await attempt(writes[0], '')).toBe(true);
  });

  it('is not made anew by a write that was under way, which does not claim success', {
    timeout: PATIENCE,
  }, async () => {
    const moments = writes
      .slice(0, sized(2, writes.length))
      .flatMap((write) => (SOAK ? [1, ...renamesOf(write)] : [1]).map((holdAt) => ({ write, holdAt })));
    for (const { write, holdAt } of moments) {
      rig.set({ holdAt });
      const call = rig.agent.call(write.action, write.input);
      await rig.held();
      renameSync(rig.root, `${rig.root} away`);
      rig.release();
      const { body, text } = await call;
      expect(body.status, text).toMatch(/partial|unknown/);
      expect(existsSync(rig.root), write.name).toBe(false);
      renameSync(`${rig.root} away`, rig.root);
      await served();
      // The next write finishes what the drive's absence cut short.
      await rig.agent.call(write.action, { ...write.input, dryRun: true });
      outcomeOf(rig.root, write);
      expect(unpaired(filesOf(rig.root)), write.name).toEqual([]);
      restore(rig.root, write.before);
    }
    rig.set({});
    await rig.expectHealthy();
    tell('vanished folders', { writes: moments.length });
  });
});

// Last, as the Worker cannot get its privileges back.
describe.skipIf(process.platform === 'win32')('files that the user may not change', () => {
  const allow = (files: number, folders: number) => {
    for (const [name, content] of Object.entries(filesOf(rig.root)))
      chmodSync(join(rig.root, name), content === null ? folders : files);
  };

  beforeAll(async () => {
    for (const folder of [dirname(rig.root), rig.root]) chmodSync(folder, 0o777);
    if (process.getuid() === 0) await rig.dropPrivileges();
    // Last, or the Worker could make it again as root.
    rmSync(join(rig.root, 'temp'), { recursive: true, force: true });
  });
  afterAll(() => allow(0o666, 0o777));

  it('refuses to replace or delete a read-only file', async () => {
    for (const write of writes) {
      allow(0o444, 0o777);
      const overwrites = differing(write.before, write.after).some((name) => name in write.before);
      const expected = write.action === 'asset_edit.move' || !overwrites;
      expect(await attempt(write, 'read-only'), write.name).toBe(expected);
    }
  });

  it('changes nothing in read-only folders', { timeout: PATIENCE }, async () => {
    allow(0o666, 0o555);
    for (const write of writes.slice(0, sized(3, writes.length)))
      expect(await attempt(write, 'read-only'), write.name).toBe(false);
  });

  it('names a file that it may not read', async () => {
    allow(0o666, 0o777);
    chmodSync(join(rig.root, 'assets/scenes/Menu.scene'), 0);
    await eventually(async () =>
      expect((await rig.agent.call('scene_query.tree', { document: MENU })).body?.error).toMatchObject({
        code: 'UNREADABLE_FILE',
        message: expect.stringContaining('Menu.scene'),
      }),
    );
    chmodSync(join(rig.root, 'assets/scenes/Menu.scene'), 0o666);
  });
});
