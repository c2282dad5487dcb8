import { readSettings } from '../../identity/settings';
import { shortList } from '../../lists';
import { findScene } from '../../lookup/documents';
import { type Handler, requirePermission, requireRunner } from '../../ports/context';
import { requireEditor } from '../../ports/host';

const MAX_LISTED = 20;

export const run: Handler<'build_control.run'> = async (input, context) => {
  const { project, host } = context;
  requirePermission(context, 'game');
  const scene = findScene(project, input.scene);
  const preview = input.from === 'preview' ? await requireEditor(host, 'A preview').preview.url() : undefined;
  if (scene) preview?.searchParams.set('scene', scene.uuid);
  const { errors, unavailable, blocked, ...game } = await requireRunner(context).run(
    project,
    input.projectId,
    {
      from: preview ?? (input.from === 'build' ? 'build' : 'source'),
      scene: scene?.url,
      size: input.size as [number, number] | undefined,
      allowedHosts: readSettings(project.root).allowedHosts,
    },
  );
  const unsaved = preview
    ? []
    : ((await host.editor?.overview())?.documents ?? []).filter((each) => each.unsaved);
  const edits = unsaved.flatMap(({ asset }) =>
    asset
      ? { asset: asset.url, reason: 'It runs as it was saved. scene_control save stores the edits.' }
      : [],
  );
  const missing = [...edits, ...unavailable];
  return {
    ...game,
    errors: shortList(errors, MAX_LISTED) ?? [],
    unavailable: missing.slice(0, MAX_LISTED),
    moreUnavailable: missing.length > MAX_LISTED ? missing.length - MAX_LISTED : undefined,
    blocked: shortList(blocked),
  };
};
