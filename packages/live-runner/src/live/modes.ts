import { readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { findManager } from '@cocos-mcp/manager/client';
import { readExtension } from '../fixture/candidate';
import { makeRunFolder, prepareFixture } from '../fixture/fixtures';
import { listingOf, ManagerLink } from '../fixture/manager-link';
import { type Patience, waitFor } from '../fixture/waiting';
import { DASHBOARD_PREFIX, MANIFEST_VARIABLE, registeredFixtures, writeManifest } from './dashboard-manifest';
import { SIMULATOR_COMMAND, withEditor } from './editor-process';
import { findCreator, usualInstallFolders } from './find-creator';
import { type RunPlan, runSession } from './session';

async function withManager(
  patience: Patience,
  work: (link: ManagerLink) => Promise<boolean>,
): Promise<boolean> {
  const link = await ManagerLink.open(patience);
  try {
    return await work(link);
  } finally {
    await link.close();
  }
}

export async function runDirect(plan: RunPlan, simulator: boolean): Promise<boolean> {
  const { env, platform } = process;
  const command = simulator
    ? SIMULATOR_COMMAND
    : [findCreator({ env, home: homedir(), installFolders: usualInstallFolders(platform, env) })];
  const extension = readExtension(plan.release);
  const folder = makeRunFolder('cocos-mcp-live-direct-');
  const fixture = prepareFixture(folder, 'live-game', extension);
  console.log(`Starting ${command.at(-1)}\non ${fixture.path}\n`);
  const passed = await withEditor(command, fixture, plan.patience.signal, (signal) => {
    const patience = { ...plan.patience, signal };
    return withManager(patience, async (link) => {
      await link.untilReady(fixture, patience);
      return runSession({ ...plan, patience }, link, fixture);
    });
  }).catch((error: Error) => {
    console.error(error.message);
    return false;
  });
  try {
    if (passed) await rm(folder, { recursive: true, maxRetries: 10 });
    else console.log(`The project and the editor's output are kept in ${folder}`);
  } catch {
    console.log(`Could not remove ${folder}, which is still in use.`);
  }
  return passed;
}

export async function runDashboard(plan: RunPlan): Promise<boolean> {
  const { patience } = plan;
  const extension = readExtension(plan.release);
  const folder = makeRunFolder(DASHBOARD_PREFIX);
  const first = prepareFixture(folder, 'live-game-a', extension);
  const second = prepareFixture(folder, 'live-game-b', extension);
  const manifest = writeManifest(folder, [first, second]);
  console.log(`${MANIFEST_VARIABLE}=${manifest}\n${readFileSync(manifest, 'utf8')}`);
  console.log(`In Cocos Dashboard, import and start both projects:\n  ${first.path}\n  ${second.path}\n`);
  return withManager(patience, async (link) => {
    for (const fixture of [first, second]) await link.untilReady(fixture, patience);
    const passed = await runSession(plan, link, first, [second]);
    console.log('\nNow quit both editors. An Attach run can use them until then.');
    const closed = async (): Promise<boolean> =>
      !(await link.listing(first)) && !(await link.listing(second));
    await waitFor('both editors to quit', closed, patience);
    console.log(
      `Both have quit. When you no longer need them, remove them from Dashboard and delete ${folder}`,
    );
    return passed;
  });
}

export async function runAttach(plan: RunPlan): Promise<boolean> {
  const fixtures = registeredFixtures();
  const noneOpen = new Error(
    `None of the manifest's fixtures is open. Start one from Dashboard: ${fixtures[0]?.path}`,
  );
  if (!(await findManager())) throw noneOpen;
  return withManager(plan.patience, async (link) => {
    const { projects } = await link.status();
    const fixture = fixtures.find((one) => listingOf(one, projects));
    if (!fixture) throw noneOpen;
    await link.untilReady(fixture, plan.patience);
    console.log(`Reading ${fixture.path}\n`);
    return runSession(plan, link, fixture);
  });
}
