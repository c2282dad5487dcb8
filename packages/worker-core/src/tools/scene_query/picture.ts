import { Refusal } from '@cocos-mcp/contract';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { layOut } from '@cocos-mcp/project-model/layout';
import { visibilityProblems } from '@cocos-mcp/project-model/rules';
import type { Pair } from '@cocos-mcp/project-model/space';
import { listText, rounded } from '../../lists';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import { paintByEngine } from '../../pictures/by-engine';
import { paintInSoftware } from '../../pictures/in-software';
import { has3d, MAX_LISTED, type Painting, type Subject } from '../../pictures/subject';
import type { ActionContext, Handler } from '../../ports/context';

const DEFAULT_SIZE = 960;

/** The software painter needs no browser, so the engine draws only what that cannot. */
async function paintAsNeeded(context: ActionContext, subject: Subject): Promise<Painting> {
  const plain = has3d(subject) ? undefined : await paintInSoftware(context.project, subject);
  if (plain?.isWhole) return plain;
  try {
    return await paintByEngine(context, subject);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const drawn = plain ?? (await paintInSoftware(context.project, subject));
    return { ...drawn, notes: [...drawn.notes, `Not drawn by an engine. ${error.message}`] };
  }
}

export const takePicture: Handler<'scene_query.picture'> = async (input, context) => {
  const { project } = context;
  const { outlines, colliders, view } = input;
  const isMarked = outlines || colliders || view !== undefined;
  const { painter = isMarked ? 'software' : undefined } = input;
  if (isMarked && painter === 'engine')
    throw new Refusal('INVALID_ARGUMENT', 'Only the software painter takes outlines, colliders and view.');
  const { asset, tree } = await openDocument(context, input.document);
  const shown = input.root === undefined ? undefined : findNode(tree, input.root);
  const { width, height } = project.settings.designResolution();
  const layout = layOut(project, tree, (input.resolution ?? [width, height]) as Pair, shown);
  const root = layout.nodes.find(({ source }) => source === shown);
  const subject = { asset, tree, layout, root, size: input.size ?? DEFAULT_SIZE };
  let painting: Painting;
  if (painter === 'software')
    painting = await paintInSoftware(project, subject, { outlines, colliders, view });
  else painting = await (painter === 'engine' ? paintByEngine : paintAsNeeded)(context, subject);
  const hidden = visibilityProblems(project, layout);
  const { notes } = painting;
  if (hidden.length > 0)
    notes.push(
      `Not fully in view (see scene_query layout): ${listText(hidden, MAX_LISTED, ({ object }) => object.path)}.`,
    );
  return {
    revision: revisionOf(tree),
    painter: painting.painter,
    engine: painting.engine,
    size: painting.size,
    shows: rounded(painting.shows),
    notes: notes.length > 0 ? notes : undefined,
    image: { data: painting.png, mimeType: 'image/png' },
  };
};
