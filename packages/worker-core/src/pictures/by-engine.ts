import type { Still } from '@cocos-mcp/contract';
import type { Project } from '@cocos-mcp/project-model';
import { engineClass } from '@cocos-mcp/project-model/classes';
import type { Pair } from '@cocos-mcp/project-model/space';
import type { SceneNode } from '@cocos-mcp/project-model/tree';
import { framingOf } from '@cocos-mcp/render';
import { listText } from '../lists';
import { type ActionContext, requirePermission, requireRunner } from '../ports/context';
import { ASIDE, has3d, MAX_LISTED, type Painting, type Subject } from './subject';

/** The most that every graphics card can draw to. */
const MAX_WINDOW = 4096;

function standInsOf({ classes }: Project): Still['standIns'] {
  const own = classes.components().filter(({ script }) => script);
  return Object.fromEntries(
    own.map(({ id }) => [id, classes.lineage(id).find(engineClass) ?? 'cc.Component']),
  );
}

function indexPath(node: SceneNode): number[] {
  return node.parent ? [...indexPath(node.parent), node.parent.children.indexOf(node)] : [];
}

export async function paintByEngine(context: ActionContext, subject: Subject): Promise<Painting> {
  const { project } = context;
  const { asset, tree, layout, root, size } = subject;
  for (const permission of ['build', 'game'] as const) requirePermission(context, permission);
  const { screen } = layout;
  const aside = has3d(subject) && (root !== undefined || layout.cameras.length === 0);
  const { shows, pixels } = framingOf(
    aside ? { ...layout, wrappedRoot: undefined } : layout,
    size,
    aside ? undefined : root,
  );
  // The window keeps the screen's shape, which the Widgets follow, and has room for the picture.
  const scale = Math.max(pixels[0] / screen[0], pixels[1] / screen[1]);
  const window = screen.map((side) => Math.min(MAX_WINDOW, Math.round(side * scale))) as Pair;
  const { png, engine, errors, unavailable } = await requireRunner(context).draw(
    project.withDocuments([tree.document]),
    window,
    {
      uuid: asset.uuid,
      standIns: standInsOf(project),
      root: root?.source && indexPath(root.source),
      screen,
      shows,
      size: pixels,
      aside,
    },
  );
  const notes = [
    aside && ASIDE,
    unavailable.length > 0 &&
      `Unavailable: ${listText(unavailable, MAX_LISTED, ({ asset: url, reason }) => `${url} (${reason})`)}.`,
    errors.length > 0 && `The engine reported: ${listText(errors, 3, (error) => error.split('\n')[0] ?? '')}`,
  ];
  return {
    painter: 'engine',
    engine,
    png,
    size: pixels,
    shows,
    notes: notes.filter((note) => note !== false),
  };
}
