import { batch } from '../test-support/documents';
import { type Served, serve } from '../test-support/serve';
import { BIG, generateProjects, type Size, TENFOLD, USUAL } from './generate';
import { residentMegabytes } from './memory';
import { median, millisecondsOf, type Row, ratioRow } from './row';

/** What an agent does first in a project, with every cache cold; then a read of each other project. */
async function session(served: Served): Promise<void> {
  await served.ok('scene_query.tree', { document: BIG });
  await served.ok('scene_query.find', { component: 'Label', where: { string: 'Text 10' } });
  await served.ok('asset_query.users', { asset: 'db://assets/textures/coin.png' });
  const { body } = await batch(served, BIG, { op: 'duplicate', node: 'Canvas/Panel1/Item1' });
  if (body.status !== 'applied') throw new Error(JSON.stringify(body));
  await served.ok('project_query.check');
  for (const projectId of served.projectIds) await smallRead(served, projectId);
}

function smallRead(served: Served, projectId: string): Promise<unknown> {
  return served.ok('scene_query.get', {
    projectId,
    document: 'db://assets/scenes/Menu.scene',
    node: 'Canvas/Title',
  });
}

/** Small reads of another project, alone and while the first is checked. */
async function isolation(served: Served): Promise<Row> {
  const other = served.projectIds[1] as string;
  const [alone, beside]: [number[], number[]] = [[], []];
  for (let call = 0; call < 300; call++) alone.push(await millisecondsOf(() => smallRead(served, other)));
  let checking = true;
  const check = served.ok('project_query.check').finally(() => {
    checking = false;
  });
  while (checking) beside.push(await millisecondsOf(() => smallRead(served, other)));
  await check;
  const row = ratioRow("A read beside another project's check", median(beside), median(alone), 3, 'alone');
  return { ...row, detail: `${row.detail}; slowest ${Math.round(Math.max(...beside))} ms` };
}

async function measure(size: Size): Promise<{ milliseconds: number; megabytes: number; beside: Row }> {
  const roots = await generateProjects(size);
  const start = performance.now();
  const served = await serve(roots);
  try {
    await session(served);
    const milliseconds = performance.now() - start;
    const megabytes = residentMegabytes(served.process.pid) + residentMegabytes(served.home.managerPid());
    return { milliseconds, megabytes, beside: await isolation(served) };
  } finally {
    await served.close();
  }
}

export async function tenTimes(): Promise<Row[]> {
  const usual = await measure(USUAL);
  const tenfold = await measure(TENFOLD);
  const detail = `${Math.round(tenfold.megabytes)} MB; usual size: ${Math.round(usual.megabytes)} MB`;
  return [
    ratioRow('Ten times the size: time', tenfold.milliseconds, usual.milliseconds, 12, 'usual size'),
    {
      name: 'Ten times the size: memory',
      value: tenfold.megabytes / usual.megabytes,
      target: 12,
      unit: '×',
      detail,
    },
    tenfold.beside,
  ];
}
