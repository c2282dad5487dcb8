import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { candidateDigest, type LiveEvidence, LiveEvidenceSchema, sha256 } from '@cocos-mcp/contract';
import { isAlive } from '@cocos-mcp/manager/client';
import { connectAgent } from '@test/agent';
import { LEVEL, MENU } from '@test/editor-driver';
import { hasEngine } from '@test/engine';
import { launchChromium, serveGame } from '@test/engine-page';
import { makeHome, type TestHome } from '@test/home';
import { copyFixture, projectIdOf, REPO, scratchFolder } from '@test/projects';
import { BUILT_EXTENSION, installExtension, type Simulator, startSimulator } from '@test/simulator';
import { Ajv } from 'ajv';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { CASES } from '../src/cases';
import { readFolder } from '../src/fixture/candidate';

const MANIFEST = 'COCOS_MCP_LIVE_DASHBOARD_MANIFEST';
const temp = scratchFolder();
const bystanderRoot = copyFixture({ newId: true, name: 'bystander' });
const bytesOf = (root: string) => candidateDigest(readFolder(root, ['temp/**']));
let home: TestHome;
let bystander: Simulator;
let bystanderBytes: string;
const operated: Simulator[] = [];

function live(args: string[], env: Record<string, string> = {}) {
  const evidenceFolder = scratchFolder();
  const child = spawn(
    process.execPath,
    [join(REPO, 'packages/live-runner/dist/live.cjs'), ...args, '--evidence', evidenceFolder],
    {
      env: {
        ...home.env,
        TMPDIR: temp,
        TEMP: temp,
        TMP: temp,
        COCOS_CREATOR_PATH: '',
        [MANIFEST]: '',
        ...env,
      },
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (chunk) => (output += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, output }));
  return {
    child,
    ended,
    async printed(pattern: RegExp) {
      while (!pattern.test(output)) {
        if (await Promise.race([ended, once(child.stdout, 'data').then(() => undefined)])) break;
      }
      expect(output).toMatch(pattern);
      return pattern.exec(output)?.[1] ?? '';
    },
    evidence(): LiveEvidence {
      const [file = ''] = readdirSync(evidenceFolder);
      return JSON.parse(readFileSync(join(evidenceFolder, file), 'utf8'));
    },
  };
}

/** Does what the person at Dashboard does: starts the projects that the run prints. */
async function operate(run: ReturnType<typeof live>, prepare?: (sim: Simulator) => Promise<void>) {
  const manifest = await run.printed(new RegExp(`${MANIFEST}=(.*)\\n`));
  const { fixtures } = JSON.parse(readFileSync(manifest, 'utf8')) as { fixtures: { path: string }[] };
  for (const { path } of fixtures) {
    const sim = await startSimulator(path, { env: home.env });
    operated.push(sim);
    await prepare?.(sim);
  }
  return { manifest, paths: fixtures.map(({ path }) => path) };
}

const quitEditors = () => Promise.all(operated.splice(0).map((sim) => sim.quit()));
const withStatus = ({ cases }: LiveEvidence, status: string) =>
  cases.filter((one) => one.status === status).map(({ id }) => id);

beforeAll(async () => {
  home = await makeHome();
  installExtension(bystanderRoot);
  bystander = await startSimulator(bystanderRoot, { env: home.env, scene: MENU });
  await vi.waitUntil(() => home.managerPid(), 60_000);
  const agent = await connectAgent(home.url, projectIdOf(bystanderRoot));
  await agent.ok('system_control.wait_for_project', { mode: 'creator' });
  await agent.client.close();
  await bystander.person.set('Canvas/Title', 'Label.string', 'Not saved');
  bystanderBytes = bytesOf(bystanderRoot);
});

afterEach(async () => {
  await quitEditors();
  expect(bytesOf(bystanderRoot)).toBe(bystanderBytes);
  expect(await bystander.request('scene', 'query-scene-json')).toContain('Not saved');
  expect(await bystander.request('scene', 'query-dirty')).toBe(true);
  expect((await bystander.messages()).filter(({ message }) => !/query|-is-/.test(message))).toEqual([]);
});

afterAll(async () => {
  await bystander.quit();
  await home.killManager();
});

describe('Direct, beside a bystander', () => {
  test('passes, names what it tested, and cleans up', async () => {
    const run = live(['direct', '--simulator', '--compare'], { ELECTRON_RUN_AS_NODE: '1' });
    const { code, output } = await run.ended;
    expect(code, output).toBe(0);
    const evidence = run.evidence();
    expect(new Ajv().validate(LiveEvidenceSchema, evidence)).toBe(true);
    expect(evidence).toMatchObject({
      mode: 'direct',
      editor: { kind: 'simulator', version: '3.8.8' },
      complete: true,
      candidateDigest: candidateDigest(readFolder(BUILT_EXTENSION)),
      simulatorDifferences: [],
      switches: { structureMarksDirty: false },
    });
    expect(readFolder(BUILT_EXTENSION).map(([, bytes]) => sha256(bytes))).toContain(evidence.managerDigest);
    expect(withStatus(evidence, 'skipped').filter((id) => !/^LIVE-(GAME|RUN)-/.test(id))).toEqual([]);
    expect(existsSync(await run.printed(/\non (.*)\n/))).toBe(false);
  }, 300_000);

  test.skipIf(process.platform === 'win32')(
    'when interrupted, ends its own editor and leaves partial evidence',
    async () => {
      const run = live(['direct', '--simulator']);
      const project = await run.printed(/\non (.*)\n/);
      await run.printed(/PASSED/);
      const { pid } = JSON.parse(readFileSync(join(project, 'temp/startup.json'), 'utf8'));
      run.child.kill('SIGINT');
      expect(await run.ended).toMatchObject({ code: 1, output: expect.stringContaining('Interrupted') });
      expect(isAlive(pid)).toBe(false);
      expect(run.evidence().complete).toBe(false);
    },
  );

  test.each([
    [['direct'], { COCOS_CREATOR_PATH: process.execPath }, 'The editor ended early'],
    [['direct'], { COCOS_CREATOR_PATH: join(temp, 'none') }, 'where there is no Creator'],
    [['direct', '--simulator', 'LIVE-SYS-01'], {}, 'LIVE-SYS-001'],
    [['direct', '--simulator', '--chosen'], {}, 'Name a case'],
    [['attach', 'LIVE-EDIT-001'], {}, 'attach mode does not run'],
  ])('fails with a reason: %j %j', async (args, env, reason) => {
    expect(await live(args, env).ended).toMatchObject({ code: 1, output: expect.stringContaining(reason) });
  });
});

describe('Dashboard and Attach, beside a bystander', () => {
  test('pass with an operator, and Attach reads only what its manifest registers', async () => {
    const run = live(['dashboard']);
    const { manifest, paths } = await operate(run);
    expect(manifest).toMatch(/cocos-mcp-live-dashboard-\w{6}[\\/]dashboard-fixtures\.json$/);
    await run.printed(/Now quit both/);

    const before = paths.map(bytesOf);
    const attach = live(['attach'], { [MANIFEST]: manifest });
    const attached = await attach.ended;
    expect(attached.code, attached.output).toBe(0);
    expect(withStatus(attach.evidence(), 'passed')).toEqual(
      CASES.filter(({ kind }) => kind === 'read').map(({ id }) => id),
    );
    expect(paths.map(bytesOf)).toEqual(before);

    expect(await live(['attach']).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining(`Set ${MANIFEST}`),
    });
    const edited = join(dirname(manifest), 'edited.json');
    const fixtures = [{ name: 'bystander', path: bystanderRoot, projectId: projectIdOf(bystanderRoot) }];
    writeFileSync(edited, JSON.stringify({ formatVersion: 1, fixtures }));
    expect(await live(['attach'], { [MANIFEST]: edited }).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining('is not a fixture'),
    });

    expect(run.child.exitCode).toBeNull();
    await quitEditors();
    const { code, output } = await run.ended;
    expect(code, output).toBe(0);
    expect(run.evidence()).toMatchObject({
      mode: 'dashboard',
      editor: { kind: 'simulator' },
      complete: true,
    });
    expect(withStatus(run.evidence(), 'passed')).toContain('LIVE-SYS-005');
    expect(await live(['attach'], { [MANIFEST]: manifest }).ended).toMatchObject({
      code: 1,
      output: expect.stringContaining('is open'),
    });
  }, 300_000);

  test.skipIf(!hasEngine('the live game cases'))(
    'the game cases pass when the preview opens on the real engine',
    async () => {
      const ids = CASES.map(({ id }) => id).filter((id) => id.startsWith('LIVE-GAME-'));
      const run = live(['dashboard', '--browser', ...ids]);
      const { paths } = await operate(run);
      await expect.poll(() => operated[0].pages(), { timeout: 100_000 }).toHaveLength(1);
      const [{ url }] = await operated[0].pages();
      const [browser, game] = await Promise.all([launchChromium(), serveGame(paths[0], { scene: LEVEL })]);
      try {
        const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
        await page.goto(game.url + new URL(url).search);
        await run.printed(/Now quit both/);
      } finally {
        await browser.close();
        game.close();
      }
      await quitEditors();
      const { output } = await run.ended;
      expect(withStatus(run.evidence(), 'passed'), output).toEqual(ids);
    },
    300_000,
  );

  test('an editor that drops writes fails the run, and an interruption stops no editor', async () => {
    const run = live(['dashboard', 'LIVE-SYS-001', 'LIVE-EDIT-001']);
    await operate(run, (sim) => sim.fault({ message: 'scene/set-property', kind: 'drop', times: 1000 }));
    await run.printed(/Now quit both/);
    run.child.kill('SIGINT');
    expect((await run.ended).code).not.toBe(0);
    expect(operated.map(({ pid }) => isAlive(pid))).toEqual([true, true]);
    const evidence = run.evidence();
    expect([withStatus(evidence, 'passed'), withStatus(evidence, 'failed')]).toEqual([
      ['LIVE-SYS-001'],
      ['LIVE-EDIT-001'],
    ]);
    expect(JSON.stringify(evidence)).not.toContain('测试');
  });
});
