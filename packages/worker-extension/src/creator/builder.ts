import { Refusal } from '@cocos-mcp/contract';
import type { BuildOutcome, BuildPort, BuildRequest } from '@cocos-mcp/worker-core';
import { type Channel, inTime, PATIENCE, poll, timeout } from './channel';
import type { BuilderTask } from './messages';

const TASK_PREFIX = 'cocos-mcp-';
/** The hook that waits for unsaved documents comes before this much progress. */
const EARLY = 0.2;
/** Compiling the engine or native code says nothing for minutes. */
const LONGEST_SILENCE = PATIENCE * 40;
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
  return options?.outputName?.startsWith(TASK_PREFIX) === true;
}

/** The person's entry for the platform holds what a build needs, such as an app id or a package name. */
function optionsOf(
  { platform, debug, startScene }: BuildRequest,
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
  const outputName = TASK_PREFIX + platform;
  return { ...options, platform, buildPath: 'project://build', outputName, taskName: outputName };
}

/** Runs builds as tasks of its own: options given for an existing task would overwrite the person's entry. */
export class CreatorBuilder implements BuildPort {
  /** Set by a hint, so the builder is asked before anything is refused. */
  mayBeRunning = false;
  private building = false;

  constructor(
    private readonly channel: Channel,
    private readonly hasUnsavedEdits: () => Promise<boolean>,
  ) {}

  /** A build pauses the asset database, where a write would wait for its end. */
  async requireIdle(): Promise<void> {
    if (this.mayBeRunning)
      this.mayBeRunning = !(await this.channel.ask('builder/query-tasks-info', { type: 'build' })).free;
    if (this.building || this.mayBeRunning) throw busy('Creator is building, and imports nothing meanwhile.');
  }

  async build(request: BuildRequest, progress: (fraction: number) => void): Promise<BuildOutcome> {
    if (this.building) throw busy('A build of this project is running.');
    this.building = true;
    try {
      return await this.follow(await this.start(request), progress);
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

  private async follow(id: string, progress: (fraction: number) => void): Promise<BuildOutcome> {
    let heard = { text: '', at: 0 };
    const outcome = await poll(async (): Promise<BuildOutcome | undefined> => {
      const task = (await this.tasks()).find((other) => other.id === id);
      // The person can delete a task from the panel.
      if (!task) return { status: 'cancelled' };
      progress(task.progress);
      const message = [task.message, task.detailMessage].filter(Boolean).join('\n').trim();
      if (task.state === 'success') return { status: 'succeeded', outputName: task.options?.outputName };
      if (task.state === 'cancel') return { status: 'cancelled' };
      if (task.state === 'failure') return { status: 'failed', message };
      const text = `${task.progress} ${message}`;
      if (text !== heard.text) heard = { text, at: Date.now() };
      const cause = await this.stallOf(task, Date.now() - heard.at);
      if (!cause) return undefined;
      // A task that waits can ignore this, so its answer is not awaited.
      this.channel.sendUnwatched('builder/break-task', String(id)).catch(() => undefined);
      return {
        status: 'failed',
        message: `${cause} It was told to stop, but may still be in the Build panel.`,
      };
    }, Number.POSITIVE_INFINITY);
    return outcome as BuildOutcome;
  }

  private async stallOf({ progress, message }: BuilderTask, silence: number): Promise<string | undefined> {
    if (silence > LONGEST_SILENCE)
      return `The build has reported nothing for ${Math.round(silence / 1000)} s, since "${message}".`;
    const waits = silence > PATIENCE && progress < EARLY && (await this.hasUnsavedEdits());
    return waits ? 'The build waits for unsaved edits that were made as it started.' : undefined;
  }

  /** Answers with the id of the new task. Creator can change its names, so it is known by being new. */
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
    const options = optionsOf(request, list);
    const isNew = (task: BuilderTask): boolean => isOurs(task) && !list.some(({ id }) => id === task.id);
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
    const listed = await poll(async () => (await this.tasks()).find(isNew) ?? refusal, PATIENCE * 4);
    if (!listed || listed instanceof Error) throw listed ?? timeout('started the build');
    return listed.id;
  }

  private async tasks(): Promise<BuilderTask[]> {
    return (await this.channel.ask('builder/query-tasks-info', { type: 'build' })).list ?? [];
  }
}
