import type { Project } from '@cocos-mcp/project-model';
import { paintLayout } from '@cocos-mcp/render';
import { listText } from '../lists';
import { has3d, MAX_LISTED, type Painting, shownNodes, type View } from './subject';

/** `isWhole` is false when it left out something that an engine draws. */
export async function paintInSoftware(
  project: Project,
  subject: View,
  outlines: boolean,
): Promise<Painting & { isWhole: boolean }> {
  const { layout, root, size: longerSide } = subject;
  const { png, size, shows, boxes, lackingCharacters } = await paintLayout(project, layout, {
    size: longerSide,
    outlines,
    root,
  });
  const shaded = shownNodes(subject).filter((node) =>
    node.component('cc.UIRenderer')?.asset('_customMaterial'),
  );
  const leftOut = [
    boxes.length > 0 &&
      `Drawn as boxes: ${listText(boxes, MAX_LISTED, ({ node, reason }) => `${node.path} (${reason})`)}.`,
    shaded.length > 0 &&
      `Drawn without their custom material: ${listText(shaded, MAX_LISTED, ({ path }) => path)}.`,
    has3d(subject) && '3D content is not drawn.',
  ].filter((note) => note !== false);
  const fonts =
    lackingCharacters.length > 0
      ? [`No font on this machine has ${listText(lackingCharacters, MAX_LISTED)}.`]
      : [];
  return {
    painter: 'software',
    png: Buffer.from(png).toString('base64'),
    size,
    shows,
    notes: [...leftOut, ...fonts],
    isWhole: leftOut.length === 0,
  };
}
