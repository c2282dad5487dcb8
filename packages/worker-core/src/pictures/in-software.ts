import type { Project } from '@cocos-mcp/project-model';
import type { Gap } from '@cocos-mcp/project-model/drawing';
import type { UiNode } from '@cocos-mcp/project-model/layout';
import { type Picture, type PictureOptions, paintLayout } from '@cocos-mcp/render';
import { gapTexts, listText, roundedTriple } from '../lists';
import { ASIDE, has3d, isSkewed, MAX_LISTED, type Painting, shownNodes, type View } from './subject';

export type Extras = Pick<PictureOptions, 'outlines' | 'colliders' | 'view'>;

/** For each flat view: the axes that run to the right and up, and which way each goes. */
const AXES = { top: ['+x', '-z'], front: ['+x', '+y'], side: ['-z', '+y'] } as const;

/** This type and the next take their shape from Graphics and from a Sprite. */
const GRAPHICS_MASK = 2;

function framingNote({ direction, covers }: NonNullable<Picture['framed']>): string {
  if (direction === 'aside') return ASIDE;
  const [across, up] = AXES[direction].map(([sign, axis = '']) => {
    const ends = roundedTriple(covers.map((corner) => Number(corner['xyz'.indexOf(axis)])));
    return `${axis} from ${(sign === '+' ? ends : ends.reverse()).join(' to ')}`;
  });
  return `Left to right is ${across}, and bottom to top is ${up}.`;
}

/** UI that is drawn, but not as the engine would. */
function uiGaps(nodes: UiNode[]): Gap[] {
  return nodes.flatMap((node) =>
    Object.entries({
      skew: isSkewed(node),
      'sorting order': node.component('cc.Sorting2D'),
      "a mask's shape": Number(node.component('cc.Mask')?.number('_type')) >= GRAPHICS_MASK,
    }).flatMap(([what, applies]) => (applies ? { what, where: node.path } : [])),
  );
}

/** `isWhole` is false when it left out something that an engine draws. */
export async function paintInSoftware(
  project: Project,
  subject: View,
  extras: Extras = {},
): Promise<Painting & { isWhole: boolean }> {
  const { tree, layout, root, size: longerSide } = subject;
  const nodes = shownNodes(subject);
  const { png, size, shows, boxes, lackingCharacters, gaps, framed } = await paintLayout(project, layout, {
    ...extras,
    size: longerSide,
    scene: tree.root,
    nodes,
    root,
  });
  const shaded = nodes.filter((node) => !framed && node.component('cc.UIRenderer')?.asset('_customMaterial'));
  const simplified = [...gaps, ...(framed ? [] : uiGaps(nodes))];
  const leftOut = [
    boxes.length > 0 &&
      `Drawn as boxes: ${listText(boxes, MAX_LISTED, ({ node, reason }) => `${node.path} (${reason})`)}.`,
    shaded.length > 0 &&
      `Drawn without their custom material: ${listText(shaded, MAX_LISTED, ({ path }) => path)}.`,
    simplified.length > 0 && `Left out or simplified. ${gapTexts(simplified, 3).join('; ')}.`,
    has3d(subject) && '3D is drawn plainly: no shadows, lamps, reflections, fog or sky.',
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
    notes: [...(framed ? [framingNote(framed)] : []), ...leftOut, ...fonts],
    isWhole: leftOut.length === 0,
  };
}
