import { join } from 'node:path';
import { type ActionInput, jsonReply, Refusal, type Reply } from '@cocos-mcp/contract';
import { DEFAULT_PORT, fetchStatus, findManager, waitForGame } from '@cocos-mcp/manager/client';
import type { Asset, Project } from '@cocos-mcp/project-model';
import type { ActionContext, Handlers } from '../context';
import { requirePermission } from '../permissions';
import { runtimeUrl } from '../runtime/install';
import { findDocument } from '../scene/open-document';
import { errorsSince } from './logs';
import { requireEditor } from './require-editor';

function findScene(project: Project, reference: string | undefined): Asset | undefined {
  const asset = reference === undefined ? undefined : findDocument(project, reference);
  if (asset?.url.endsWith('.prefab'))
    throw new Refusal('INVALID_ARGUMENT', `${asset.url} is a prefab, not a scene.`);
  return asset;
}

async function build(input: ActionInput<'build_control.build'>, context: ActionContext): Promise<Reply> {
  const { platform = 'web-mobile', debug, dirtyPolicy = 'reject' } = input;
  const editor = requireEditor(context.host);
  const startScene = findScene(context.project, input.scene);
  if (dirtyPolicy === 'save') requirePermission(context, 'scene');
  // An unsaved document stalls the builder. A write that is under way would look like one.
  const saveAll = (): Promise<string[]> => editor.keepingPlace(() => editor.saveAll(dirtyPolicy));
  const warnings = await (context.exclusively?.(saveAll) ?? saveAll());
  const startedAt = Date.now();
  const outcome = await editor.builder.build({ platform, debug, startScene }, (fraction) =>
    context.progress(Math.round(fraction * 100), 100),
  );
  let { status, message } = outcome;
  const output = join(context.project.root, 'build', outcome.outputName ?? '');
  context.project.refresh();
  if (status === 'succeeded' && !context.project.files.entries(output)?.length) {
    status = 'failed';
    message = `Creator reported success, but there is nothing in ${output}.`;
  }
  const errors = [
    ...new Set([
      ...(status === 'failed' && message ? [message] : []),
      ...(await errorsSince(editor, startedAt)),
    ]),
  ];
  const reply = jsonReply({
    status,
    output: status === 'succeeded' ? output : undefined,
    seconds: Math.round((Date.now() - startedAt) / 100) / 10,
    errors: errors.length > 0 ? errors : undefined,
    warnings: warnings.length > 0 ? warnings : undefined,
  });
  return status === 'succeeded' ? reply : { ...reply, isError: true };
}

async function preview(
  input: ActionInput<'build_control.preview'>,
  { project, host }: ActionContext,
): Promise<Reply> {
  const { projectId, open, reload = false, timeoutMs = 30_000 } = input;
  const editor = requireEditor(host);
  const scene = findScene(project, input.scene);
  const [url, manager] = await Promise.all([editor.preview.url(), findManager()]);
  if (scene) url.searchParams.set('scene', scene.uuid);
  if (manager && manager.port !== DEFAULT_PORT) url.searchParams.set('cocosMcpPort', String(manager.port));
  if (!open && !reload) return jsonReply({ url });

  const except = manager ? (await fetchStatus(manager)).games.map(({ gameId }) => gameId) : [];
  const page = await editor.preview.show(url, reload && !scene);
  if (!project.assets.byUrl(runtimeUrl(project))) {
    return jsonReply({
      url,
      page,
      warnings: ['The game cannot connect without project_edit install_runtime.'],
    });
  }
  const game = manager && (await waitForGame(manager, { projectId, timeoutMs, except }));
  if (game?.unassigned) {
    const warning = `The game ${game.gameId} connected, but may come from another folder with this uuid. Call project_edit install_runtime, then preview again.`;
    return jsonReply({ url, page, warnings: [warning] });
  }
  if (game) return jsonReply({ url, page, game: { gameId: game.gameId, scene: game.scene } });
  const warning = `No game connected within ${timeoutMs} ms. See project_query logs and diagnostics.`;
  return jsonReply({ url, page, warnings: [warning] });
}

export const buildHandlers: Handlers = {
  'build_control.build': build,
  'build_control.preview': preview,
  'build_control.cancel': async (_, { host }) =>
    jsonReply({ cancelled: await requireEditor(host).builder.cancel() }),
};
