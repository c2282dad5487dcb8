import { DEFAULT_PORT, fetchStatus, findManager, waitForGame } from '@cocos-mcp/manager/client';
import { readSettings } from '../../identity/settings';
import { findScene } from '../../lookup/documents';
import { type Handler, requirePermission, requireRunner } from '../../ports/context';
import { runtimeUrl } from '../../scripts/runtime-url';

export const preview: Handler<'build_control.preview'> = async (input, context) => {
  const {
    project,
    host: { editor },
  } = context;
  const { projectId, open, reload = false, timeoutMs = 30_000 } = input;
  const scene = findScene(project, input.scene);
  if (!editor) {
    requirePermission(context, 'game');
    const { allowedHosts } = readSettings(project.root);
    return {
      url: await requireRunner(context).serve(project, projectId, { scene: scene?.url, allowedHosts }),
      warnings:
        open || reload
          ? ['Without Creator the person opens the url. The page reloads by itself.']
          : undefined,
    };
  }
  const [url, manager] = await Promise.all([editor.preview.url(), findManager()]);
  if (scene) url.searchParams.set('scene', scene.uuid);
  if (manager && manager.port !== DEFAULT_PORT) url.searchParams.set('cocosMcpPort', String(manager.port));
  if (!open && !reload) return { url: url.href };

  const except = manager ? (await fetchStatus(manager)).games.map(({ gameId }) => gameId) : [];
  const page = await editor.preview.show(url, reload && !scene);
  if (!project.assets.byUrl(runtimeUrl(project))) {
    return {
      url: url.href,
      page,
      warnings: ['The game cannot connect without project_edit install_runtime.'],
    };
  }
  const game = manager && (await waitForGame(manager, { projectId, timeoutMs, except }));
  if (game?.unassigned) {
    const warning = `The game ${game.gameId} connected, but may come from another folder with this uuid. Call project_edit install_runtime, then preview again.`;
    return { url: url.href, page, warnings: [warning] };
  }
  if (game) return { url: url.href, page, game: { gameId: game.gameId, scene: game.scene } };
  const warning = `No game connected within ${timeoutMs} ms. See project_query logs and diagnostics.`;
  return { url: url.href, page, warnings: [warning] };
};
