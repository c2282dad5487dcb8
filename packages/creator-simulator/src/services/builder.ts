import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { broadcast, type Handlers } from '../editor/bus';
import { DELAY } from '../editor/clock';
import { conditions } from '../editor/conditions';
import { log } from '../editor/logger';
import { isOn } from '../editor/switches';
import type { Stage } from './stage';

interface BuildOptions {
  platform?: string;
  id?: string;
  taskId?: string;
  taskName?: string;
  outputName?: string;
  buildPath?: string;
  startScene?: string;
}

interface Task {
  type: 'build';
  id: string;
  stage: 'build';
  progress: number;
  state: 'processing' | 'success' | 'failure' | 'cancel';
  message: string;
  detailMessage: string;
  time: string;
  dirty: boolean;
  options: BuildOptions;
}

const EXIT = { badParameters: 32, failed: 34, success: 36, busy: 37 };
const ADDED = { busy: 0, queued: 1, badParameters: 2 };
const NATIVE = ['android', 'ios', 'windows', 'mac', 'google-play', 'ohos', 'harmonyos-next', 'huawei-agc'];
const PLATFORMS = [
  'web-desktop',
  'web-mobile',
  'wechatgame',
  'bytedance-mini-game',
  'alipay-mini-game',
  ...NATIVE,
];
const STAGES = ['Query assets', 'Build scripts', 'Pack bundles', 'Write settings'];

/** The Build panel's task list. A build here writes a placeholder page, not a game. */
export function builderMessages(stage: Stage): Handlers {
  const { project, has: hasAsset } = stage.assets;
  const folderOf = ({ buildPath = '', outputName = '' }: BuildOptions): string =>
    resolve(project, buildPath.replace('project://', ''), outputName);
  const tasks = new Map<string, Task>();
  let running: Task | undefined;
  let lastId = 0;

  const update = (task: Task, change: Partial<Task>): void => {
    Object.assign(task, change);
    broadcast('builder:task-changed', task.id, task, running === undefined);
  };

  const finish = (task: Task): number => {
    running = undefined;
    const { startScene } = task.options;
    if (task.state === 'cancel') {
      update(task, { message: 'Build task was cancelled' });
      return EXIT.failed;
    }
    if (conditions.build === 'failure' || (startScene && !hasAsset(startScene))) {
      const cause =
        conditions.build === 'failure'
          ? 'Build scripts failed: Unexpected token'
          : 'The start scene does not exist';
      log('error', `[Build] ${cause}`, `Error: ${cause}\n    at BuildTask.run (builder)`);
      update(task, { state: 'failure', progress: 1, message: 'Build failed', detailMessage: 'onError' });
      return EXIT.failed;
    }
    const output = folderOf(task.options);
    mkdirSync(output, { recursive: true });
    writeFileSync(join(output, 'index.html'), '<!doctype html><canvas id="GameCanvas"></canvas>\n');
    update(task, { state: 'success', progress: 1, message: 'Build success', detailMessage: '' });
    return EXIT.success;
  };

  /** An unsaved document holds the task in a hook, where it does not hear `break-task`. */
  const run = async (task: Task): Promise<number> => {
    await sleep(DELAY.buildStep);
    update(task, { message: 'scene:(onBeforeBuild)' });
    const isHeld = (): boolean => stage.documents.some(({ dirty }) => dirty);
    while (isHeld()) {
      task.state = 'processing';
      await sleep(DELAY.frame);
    }
    const exitCode = build(task);
    if (isOn('buildPausesAssets')) stage.assets.pauseUntil(exitCode);
    return exitCode;
  };

  const build = async (task: Task): Promise<number> => {
    for (const [index, message] of STAGES.entries()) {
      if (task.state !== 'processing') break;
      update(task, { progress: index / STAGES.length, message });
      do await sleep(DELAY.buildStep);
      while (index === 1 && conditions.build === 'hold' && task.state === 'processing');
    }
    return finish(task);
  };

  const complete = (options: BuildOptions): BuildOptions => {
    const wanted = options.outputName ?? options.platform;
    const full = { buildPath: 'project://build', ...options, outputName: wanted };
    for (let number = 1; isOn('outputNameGrows') && existsSync(folderOf(full)); number++)
      full.outputName = `${wanted}-${`${number}`.padStart(3, '0')}`;
    return { ...full, taskName: (!isOn('taskTakesOutputName') && options.taskName) || full.outputName };
  };

  return {
    'query-worker-ready': () => conditions.builderReady,
    'query-tasks-info': () => ({
      list: [...tasks.values()],
      queue: Object.fromEntries(tasks),
      free: !running,
    }),
    'add-task': (given: BuildOptions | undefined, wait?: boolean): number | Promise<number> => {
      if (!given?.platform || !PLATFORMS.includes(given.platform))
        return wait ? EXIT.badParameters : ADDED.badParameters;
      if (running || !conditions.builderReady) return wait ? EXIT.busy : ADDED.busy;
      lastId = Math.max(lastId + 1, Date.now());
      // Naming an existing task replaces that entry of the Build panel.
      const id = String(given.taskId ?? given.id ?? lastId);
      running = {
        type: 'build',
        id,
        stage: 'build',
        progress: 0,
        state: 'processing',
        message: '',
        detailMessage: '',
        time: new Date().toLocaleString('en-GB'),
        dirty: false,
        options: complete(given),
      };
      tasks.set(id, running);
      broadcast('builder:task-add', id, running);
      const exitCode = run(running);
      return wait ? exitCode : ADDED.queued;
    },
    'break-task': (id: string): void => {
      if (running?.id === id) running.state = 'cancel';
    },
    'remove-task': (id: string): void => {
      if (running?.id === id) running.state = 'cancel';
      if (tasks.delete(id)) broadcast('builder:task-delete', id);
    },
  };
}
