import type { Project } from '@cocos-mcp/project-model';
import { revisionOf } from '@cocos-mcp/project-model/compare';
import { layOut, type UiLayout } from '@cocos-mcp/project-model/layout';
import { visibilityProblems } from '@cocos-mcp/project-model/rules';
import type { Pair } from '@cocos-mcp/project-model/space';
import { type Picture, paintLayout } from '@cocos-mcp/render';
import { listText, rounded } from '../../lists';
import { openDocument } from '../../lookup/documents';
import { findNode } from '../../lookup/nodes';
import type { Handler } from '../../ports/context';

const DEFAULT_SIZE = 960;
const MAX_LISTED = 8;

/** A picture cannot show what it lacks, so the reply says it. */
function notesOn(project: Project, layout: UiLayout, { boxes, lackingCharacters }: Picture): string[] {
  const hidden = visibilityProblems(project, layout);
  const shaded = layout.nodes.filter((node) => node.component('cc.UIRenderer')?.asset('_customMaterial'));
  const has3d = layout.nodes.some(
    (node) => node.component('cc.ModelRenderer') ?? node.component('cc.Terrain'),
  );
  return [
    boxes.length > 0 &&
      `Drawn as boxes: ${listText(boxes, MAX_LISTED, ({ node, reason }) => `${node.path} (${reason})`)}.`,
    shaded.length > 0 &&
      `Drawn without their custom material: ${listText(shaded, MAX_LISTED, ({ path }) => path)}.`,
    has3d && '3D content is not drawn.',
    lackingCharacters.length > 0 && `No font on this machine has ${listText(lackingCharacters, MAX_LISTED)}.`,
    hidden.length > 0 &&
      `Not fully in view (see scene_query layout): ${listText(hidden, MAX_LISTED, ({ object }) => object.path)}.`,
  ].filter((note) => note !== false);
}

export const takePicture: Handler<'scene_query.picture'> = async (input, context) => {
  const { project } = context;
  const { tree } = await openDocument(context, input.document);
  const shown = input.root === undefined ? undefined : findNode(tree, input.root);
  const { width, height } = project.settings.designResolution();
  const layout = layOut(project, tree, (input.resolution ?? [width, height]) as Pair, shown);
  const picture = await paintLayout(project, layout, {
    size: input.size ?? DEFAULT_SIZE,
    outlines: input.outlines ?? false,
    root: layout.nodes.find(({ source }) => source === shown),
  });
  const notes = notesOn(project, layout, picture);
  return {
    revision: revisionOf(tree),
    size: picture.size,
    shows: rounded(picture.shows),
    notes: notes.length > 0 ? notes : undefined,
    image: { data: Buffer.from(picture.png).toString('base64'), mimeType: 'image/png' },
  };
};
