import type { ProjectListing } from '@cocos-mcp/contract';
import { ensureManager, fetchStatus, keepManagerUp } from '@cocos-mcp/manager/client';
import type { Command } from 'commander';
import type { ThreadState } from '../headless/messages';
import { closeOnInterrupt, launchOptions, serveFolders } from '../headless/serve-folders';
import { engineOption, looksLikeProject, portOption } from '../support/arguments';

interface ServeOptions {
  port?: number;
  json?: boolean;
}

export function addServe(program: Command): void {
  program
    .command('serve')
    .summary('serve project folders without the editor')
    .description(
      'Serves each project folder headless until Ctrl+C, and starts the Manager if none runs. With no folder it serves the current one if that is a project, and otherwise only keeps the Manager up.',
    )
    .argument('[dir...]', 'Cocos Creator 3.x project folders')
    .addOption(portOption())
    .option('--json', 'print the URL and the projects as one line of JSON')
    .addOption(engineOption())
    .action(serve);
}

async function serve(named: string[], { port, json }: ServeOptions): Promise<void> {
  const folders = named.length === 0 && looksLikeProject('.') ? ['.'] : named;
  const lastSeen = new Map<string, string>();
  let announced = false;
  const { answered, close } = await serveFolders(folders, port, (state) => {
    const line = describeChange(state);
    if (line === undefined || lastSeen.get(state.report.path) === line) return;
    lastSeen.set(state.report.path, line);
    if (announced) console.error(line);
  });
  closeOnInterrupt(close);
  const manager = await ensureManager(launchOptions(port));
  await answered;
  if (folders.length === 0) await keepManagerUp(launchOptions(port));
  if (port !== undefined && port !== manager.port) {
    console.error(
      `A Manager already runs on port ${manager.port}, so --port ${port} waits for the next one.`,
    );
  }
  const { url, projects } = await fetchStatus(manager);
  console.log(json ? JSON.stringify({ url, projects }) : describeService(url, projects));
  announced = true;
}

function describeService(url: string, projects: ProjectListing[]): string {
  const lines = projects.map(({ name, state, mode, projectId, path, reason }) =>
    [`${name} (${mode}, ${state})`, `  projectId ${projectId}`, `  ${path}`, reason && `  ${reason}`]
      .filter(Boolean)
      .join('\n'),
  );
  return [
    `MCP endpoint  ${url}\nStatus page   ${new URL('/', url)}`,
    ...(lines.length > 0
      ? lines
      : [
          'No project yet. Open one in Creator, or name its folder: cocos-mcp serve DIR\nTo make a new one: cocos-mcp init DIR',
        ]),
    'Point an MCP client at the endpoint. `cocos-mcp config CLIENT` prints its entry.\nPress Ctrl+C to stop.',
  ].join('\n\n');
}

function describeChange({ report, role, problem }: ThreadState): string | undefined {
  if (role === 'standby') return `${report.name}: standing by, as another Worker has the project.`;
  const reason = problem ?? report.reason;
  if (reason) return `${report.name}: ${reason}`;
  return role && `${report.name}: ready.`;
}
