import { type Change, Refusal } from '@cocos-mcp/contract';
import { DEFAULT_PORT, findManager, readDesiredPort } from '@cocos-mcp/manager/client';
import type { Project } from '@cocos-mcp/project-model';
import { ASSETS_URL, isUnder } from '@cocos-mcp/project-model/assets';
import { type Asset, isCode } from '@cocos-mcp/project-model/kinds';
import { optionRange } from '@cocos-mcp/project-model/scripts';
import { createStep, replaceStep } from '../../assets/content-steps';
import { type Entry, entryAt } from '../../assets/entries';
import { inFormOf, plainText, readBytes } from '../../assets/text-files';
import { inspectProject } from '../../identity/identity';
import { runWrite } from '../../pipeline/run-write';
import type { ActionContext, Handler } from '../../ports/context';
import type { WriteStep } from '../../ports/write-step';
import { runtimeUrl } from '../../scripts/runtime-url';

const RUNTIME_MARK = '// Cocos MCP game runtime';
const RUNTIME_SPECIFIER = /^(\.|.*cocos-mcp)\/runtime$/;

/** Text that stays text between either kind of quotes, and in a comment. */
function escaped(text: string): string {
  return text.replace(/[^\w~.-]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function connectScript(projectId: string, port: number): string {
  const options = `projectId: "${escaped(projectId)}"${port === DEFAULT_PORT ? '' : `, port: ${port}`}`;
  return `// Lets an agent play this game through Cocos MCP, in previews and debug builds. This file is yours to edit.
// Any script can offer the agent a function of its own: import defineTool from runtime.ts.
import { connect } from './runtime';

connect({ ${options} });
`;
}

async function runtimeStep(context: ActionContext, url: string): Promise<WriteStep> {
  // It is a product of the build, so nothing else in this package needs it to exist.
  const { PROJECT_SCRIPT } = await import('@cocos-mcp/game-runtime/project-script');
  const entry = entryAt(context.project, url);
  if (!entry) return createStep(context, url, Buffer.from(PROJECT_SCRIPT));
  const previous = entry.isFolder ? '' : readBytes(context.project, entry).toString();
  if (!previous.includes(RUNTIME_MARK)) {
    throw new Refusal(
      'ALREADY_EXISTS',
      `${url} exists, and is not the runtime.`,
      'Move it with asset_edit move, then call again.',
    );
  }
  return replaceStep(context, entry, Buffer.from(inFormOf(previous, PROJECT_SCRIPT)));
}

/** The script that calls `connect`, which people may have moved into their own code. */
function findConnector(project: Project, usualUrl: string): Entry | undefined {
  const scripts = project.assets.all().filter(({ url }) => isCode(url) && isUnder(url, ASSETS_URL));
  const connects = ({ url }: Asset): boolean =>
    project.scripts.sourcesOf(url, 'connect').some((specifier) => RUNTIME_SPECIFIER.test(specifier));
  const found = entryAt(project, usualUrl) ? usualUrl : scripts.find(connects)?.url;
  return found === undefined ? undefined : entryAt(project, found);
}

/** An existing script keeps all but a project id that it inherited from a copied project. */
async function connectorStep(
  context: ActionContext,
  url: string,
  mayBeElsewhere: boolean,
): Promise<WriteStep> {
  const { project } = context;
  const { projectId } = inspectProject(project.root);
  const port = (await findManager())?.port ?? readDesiredPort();
  const entry = mayBeElsewhere ? findConnector(project, url) : entryAt(project, url);
  if (!entry) return createStep(context, url, Buffer.from(connectScript(projectId, port)));

  const bytes = readBytes(project, entry);
  const text = plainText(bytes, entry.url);
  const source = bytes.toString();
  const id = optionRange(source, entry.url, 'projectId');
  const updated = id ? source.slice(0, id[0]) + escaped(projectId) + source.slice(id[1]) : source;
  const step = await replaceStep(context, entry, Buffer.from(updated));
  const stated = optionRange(text, entry.url, 'port');
  const dialled = stated ? Number(text.slice(...stated)) : DEFAULT_PORT;
  if (dialled === port) return step;
  return {
    ...step,
    warnings: [`${entry.url} connects to port ${dialled}, but the Manager is on ${port}. Set port there.`],
  };
}

/** Both files go into one new folder, which only the first step reports. */
function withoutFolders(step: WriteStep): WriteStep {
  const own = ({ asset = step.url }: Change): boolean => asset === step.url;
  return {
    ...step,
    planned: () => step.planned().filter(own),
    async observe() {
      const seen = await step.observe();
      return { ...seen, changes: seen.changes.filter(own) };
    },
  };
}

export const installRuntime: Handler<'project_edit.install_runtime'> = async (input, context) => {
  const url = runtimeUrl(context.project);
  const runtime = await runtimeStep(context, url);
  const connector = await connectorStep(
    context,
    url.replace(/runtime\.ts$/, 'connect.ts'),
    runtime.revision !== undefined,
  );
  return runWrite(context, input, [runtime, withoutFolders(connector)]);
};
