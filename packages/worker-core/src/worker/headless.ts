import { Project } from '@cocos-mcp/project-model';
import { FileHost } from '../hosts/file-host';
import { realFolder } from '../identity/identity';
import type { ActionContext } from '../ports/context';
import { runAction } from '../run-action';
import { ProjectWorker, type WorkerOptions } from './worker';

/** Serves a folder with no editor. Handlers are synchronous, so give each project a thread of its own. */
export function startHeadlessWorker(
  options: Pick<WorkerOptions, 'root' | 'manager' | 'copies' | 'onChange'>,
): ProjectWorker {
  // Opened by the first call: a refused folder may be no project at all.
  let opened: Pick<ActionContext, 'project' | 'host'> | undefined;
  return new ProjectWorker({
    ...options,
    mode: 'headless',
    execute(name, input, context) {
      if (!opened) {
        const project = new Project(realFolder(options.root));
        opened = { project, host: new FileHost(project) };
      }
      return runAction({ ...opened, ...context }, name, input);
    },
  });
}
