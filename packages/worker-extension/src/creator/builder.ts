import { randomUUID } from 'node:crypto';
import { Refusal } from '@cocos-mcp/contract';
import type { BuildOutcome, BuildPort, BuildRequest } from '@cocos-mcp/worker-core';
import { type Channel, inTime, PATIENCE, poll, timeout } from './channel';
import type { BuilderTask } from './messages';

const TASK_PREFIX = 'cocos-mcp-';
const BUSY = 0;
const BAD_PARAMETERS = 2;
/** What ties a task to its entry in the Build panel, and what would run or upload the result. */
const OWN_OPTIONS = ['id', 'taskId', 'taskName', 'logDest', 'nextStages', 'buildStageGroup'];

function busy(reason: string): Refusal {
  return new Refusal('EDITOR_BUSY', reason, 'Call again when it has ended.');
}

function isRunning({ state }: BuilderTask): boolean {
  return state === 'waiting' || state === 'processing';
}

function isOurs({ options }: BuilderTask): boolean {
  return options?.taskName?.startsWith(TASK_PREFIX) === true;
}

/** The person's entry for the platform holds what a build needs, such as an app id or a package name. */
function optionsOf(
  { platform, outputName, debug, startScene }: BuildRequest,
  tasks: BuilderTask[],
): Record<string, unknown> {
  const theirs = tasks.find((task) => !isOurs(task) && task.options?.platform === platform)?.options ?? {};
  const options = Object.fromEntries(Object.entries(theirs).filter(([name]) => !OWN_OPTIONS.includes(name)));
  if (debug !== undefined) options.debug = debug;
  if (startScene) {
    const { uuid, url } = startScene;
    const { scenes } = options;
    options.startScene = uuid;
    if (Array.isArray(scenes) && !scenes.some((scene) => scene.uuid === uuid))
      options.scenes = [...scenes, { uuid, url }];
  }
  return { ...options, platform, buildPath: 'project://build', outputName };
}

/** Runs builds as tasks of its own: options given for an existing task would overwrite the person's entry. */
export class CreatorBuilder implements BuildPort {
  private building = false;

  constructor(private readonly channel: Channel) {}

  async build(request: BuildRequest, progress: (fraction: number) => void): Promise<BuildOutcome> {
    if (this.building) throw busy('A build of this project is running.');
    this.building = true;
    try {
      const name = await this.start(request);
      const task = await poll(async () => {
        const current = (await this.tasks()).find(({ options }) => options?.taskName === name);
        if (current) progress(current.progress);
        // The person can delete a task from the panel.
        return current ? !isRunning(current) && current.state !== 'none' && current : 'gone';
      }, Number.POSITIVE_INFINITY);
      if (task === 'gone' || !task) return { status: 'cancelled' };
      const status =
        task.state === 'success' ? 'succeeded' : task.state === 'cancel' ? 'cancelled' : 'failed';
      return { status, message: [task.message, task.detailMessage].filter(Boolean).join('\n') };
    } finally {
      this.building = false;
    }
  }

  async cancel(): Promise<boolean> {
    const running = async (): Promise<BuilderTask | undefined> =>
      (await this.tasks()).find((task) => isOurs(task) && isRunning(task));
    const task = await poll(async () => (await running()) ?? (!this.building && 'none'), PATIENCE);
    if (!task || task === 'none') return false;
    await inTime(
      this.channel.sendUnwatched('builder/break-task', String(task.id)),
      'taken the request to cancel',
    );
    if (!(await poll(async () => !(await running()), PATIENCE))) throw timeout('stopped the build');
    return (await this.tasks()).find(({ id }) => id === task.id)?.state !== 'success';
  }

  /** Answers with the name of the new task. */
  private async start(request: BuildRequest): Promise<string> {
    if (!(await poll(() => this.channel.ask('builder/query-worker-ready'), PATIENCE / 3))) {
      throw busy("Creator's builder is still starting.");
    }
    const { list = [], free } = await this.channel.ask('builder/query-tasks-info', { type: 'build' });
    if (!free) throw busy("Creator's builder is busy with another task.");
    for (const { id } of list.filter(isOurs)) {
      await inTime(
        this.channel.sendUnwatched('builder/remove-task', String(id)),
        'removed our last build task',
      );
    }
    const taskName = `${TASK_PREFIX}${randomUUID().slice(0, 8)}`;
    const options = { ...optionsOf(request, list), taskName };
    let refusal: Error | undefined;
    // The answer can take as long as an import does, so the task list is watched instead.
    this.channel.sendUnwatched('builder/add-task', options, false).then(
      (answer) => {
        if (answer === BUSY) refusal = busy("Creator's builder is busy with another task.");
        if (answer === BAD_PARAMETERS) {
          refusal = new Refusal(
            'INVALID_ARGUMENT',
            `Creator's builder refused the options for ${request.platform}.`,
            'project_query logs',
          );
        }
      },
      (error: Error) => {
        refusal = error;
      },
    );
    const listed = await poll(
      async () => (await this.tasks()).some((task) => task.options?.taskName === taskName) || refusal,
      PATIENCE * 4,
    );
    if (listed !== true) throw listed ?? timeout('started the build');
    return taskName;
  }

  private async tasks(): Promise<BuilderTask[]> {
    return (await this.channel.ask('builder/query-tasks-info', { type: 'build' })).list ?? [];
  }
}
