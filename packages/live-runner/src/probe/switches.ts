// One probe for each of the simulator's switches. Each answers whether this editor behaves as with the switch on.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SWITCH } from './exchange';
import { PREFAB, type Prober, SCENE, SETTLE } from './prober';

interface Size {
  width: number;
  height: number;
}

interface Task {
  state: string;
  progress: number;
  options: { outputName?: string; taskName?: string };
}

const BUILD_PATIENCE = 600_000;
const OUTPUT = 'probe-output';
const TASK = 'probe-task';

function settle(prober: Prober, name: string, isOn: () => Promise<boolean>): Promise<void> {
  return prober.note(SWITCH + name, isOn);
}

async function probeScene(prober: Prober): Promise<void> {
  const { scene } = prober;
  await prober.save(SCENE);
  const node = await prober.create('Switches');
  await settle(prober, 'structureMarksDirty', () => scene('query-dirty'));
  await settle(
    prober,
    'creationKeepsSelection',
    async () => !prober.editor.Selection.getSelected('node').includes(node.uuid),
  );
  await prober.save(SCENE);
  await settle(prober, 'recordingEndsItself', async () => {
    const id = await scene('begin-recording', node.uuid);
    await sleep(SETTLE);
    await prober.set(node, 'active', 'Boolean', false);
    await scene('end-recording', id);
    return !(await scene('query-dirty'));
  });
  await settle(prober, 'polygonIsTraced', async () => {
    await prober.create('Polygon', 'cc.PolygonCollider2D');
    const points = (await prober.saved('Polygon')).flatMap(
      ({ _points }) => (_points as { x: number }[]) ?? [],
    );
    if (points.length === 0) throw new Error('The node has no polygon');
    return points.some(({ x }) => Math.abs(x) !== 1);
  });
  await settle(prober, 'resolutionNeedsMessage', () => resolutionNeedsMessage(prober));
  await prober.save(SCENE);
}

async function resolutionNeedsMessage(prober: Prober): Promise<boolean> {
  const key = 'general.designResolution';
  const { Profile } = prober.editor;
  const size = (await Profile.getProject('project', key)) as Size;
  const canvasFollows = async (): Promise<boolean> => {
    await sleep(SETTLE * 4);
    const { components } = await prober.find('Canvas');
    const transform = components.find(({ type }) => type === 'cc.UITransform')?.value;
    const dump = await prober.scene<{ value: { contentSize: { value: Size } } }>(
      'query-component',
      transform,
    );
    return dump.value.contentSize.value.width === size.width + 100;
  };
  await Profile.setProject('project', key, { ...size, width: size.width + 100 });
  try {
    if (await canvasFollows()) return false;
    await prober.send('project', 'change-design-resolution');
    if (await canvasFollows()) return true;
    throw new Error('The Canvas does not follow even after the message');
  } finally {
    await Profile.setProject('project', key, size);
    await prober.send('project', 'change-design-resolution');
  }
}

async function probePrefabMode(prober: Prober): Promise<void> {
  const { scene } = prober;
  await prober.open(PREFAB);
  await settle(
    prober,
    'prefabModeNamesScene',
    async () => (await scene('query-current-scene')) === (await prober.imported(SCENE)),
  );
  await settle(prober, 'prefabModeStaysClean', async () => {
    const icon = await prober.find('Icon');
    const id = await scene('begin-recording', icon.uuid, { auto: false });
    await prober.set(icon, 'active', 'Boolean', false);
    await scene('end-recording', id);
    return !(await scene('query-dirty'));
  });
  await prober.save(PREFAB);
  await prober.closePrefab();
  await prober.save(SCENE);
}

/** One real build, into a folder that exists. */
async function probeBuild(prober: Prober): Promise<void> {
  const task = async (): Promise<Task> => {
    const { list } = await prober.send<{ list: Task[] }>('builder', 'query-tasks-info', { type: 'build' });
    const found = list.find(({ options }) => options.outputName?.startsWith(OUTPUT));
    if (!found) throw new Error('The builder does not list the task');
    return found;
  };
  const hasEnded = async (): Promise<boolean> =>
    ['success', 'failure', 'cancel'].includes((await task()).state);
  mkdirSync(join(prober.project, 'build', OUTPUT), { recursive: true });
  const options = { platform: 'web-desktop', debug: true, buildPath: 'project://build' };
  await prober.send('builder', 'add-task', { ...options, outputName: OUTPUT, taskName: TASK }, false);
  await settle(prober, 'buildPausesAssets', async () => {
    await prober.until('the build', async () => (await task()).progress > 0.1, BUILD_PATIENCE);
    if (await hasEnded()) throw new Error('The build ended too soon to tell');
    let created = false;
    prober.editor.Message.request('asset-db', 'create-asset', 'db://assets/during-build.txt', 'a').then(
      () => {
        created = true;
      },
      () => undefined,
    );
    await prober.until('the asset', async () => created || hasEnded(), BUILD_PATIENCE);
    // The database resumes as the last step of a build.
    return (await task()).progress > 0.9;
  });
  await prober.until('the end of the build', hasEnded, BUILD_PATIENCE);
  await settle(prober, 'outputNameGrows', async () => (await task()).options.outputName !== OUTPUT);
  await settle(prober, 'taskTakesOutputName', async () => (await task()).options.taskName !== TASK);
}

export async function probeSwitches(prober: Prober): Promise<void> {
  for (const probe of [probeScene, probePrefabMode, probeBuild]) await probe(prober);
}
