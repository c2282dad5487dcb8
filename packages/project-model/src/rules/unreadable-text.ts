import { estimateGlyph, isLettered } from '../layout/glyphs';
import { isAnimated, isForPlayers, isMovedByScript } from '../layout/roles';
import type { ScreenNode } from '../layout/screen-nodes';
import { OVERFLOW, type TextBlock, textOf, typeset } from '../layout/text';
import type { UiComponent, UiNode } from '../layout/ui-node';
import type { Rect } from '../space/bounds';
import { type LayoutInput, type NodeProblem, problemAt } from './rule';

// Text that is on the screen, and that a player cannot read in full.

type Found = NodeProblem<'text_overflow' | 'missing_glyph'>;

/** In font sizes: less than this, and it is the margin of a letter or the error of an estimate. */
const SLACK = 0.3;
/** The share of its height that a line's letters fill. */
const INK = 0.7;
/** The estimate of a system font knows no kerning, so it gets the benefit of the doubt. */
const KERNED = 0.97;
const SMALLEST_SIZE = 9;
/** The engine cuts the picture of a Label at this many pixels. */
const MAX_TEXTURE = 2048;
const MAX_NAMED = 12;

function lackingGlyphs(node: UiNode, text: UiComponent, { lines }: TextBlock): Found | undefined {
  const lacking = lines.flatMap(({ glyphs }) =>
    glyphs.filter((glyph) => glyph.lacking && glyph.character.trim()),
  );
  const image = lacking.find(({ style }) => style.image)?.style.image;
  if (image)
    return problemAt(
      node,
      'missing_glyph',
      `Its imageAtlas has no frame ${image.name}. Set the atlas, or change src.`,
    );
  const characters = [...new Set(lacking.map(({ character }) => character))];
  const { font } = text;
  // A TTF is not expected to have emoji.
  const named = font?.sheetSize
    ? characters
    : characters.filter((each) => !/\p{Extended_Pictographic}/u.test(each));
  if (!font || named.length === 0) return undefined;
  const listed = named.slice(0, MAX_NAMED).join('') + (named.length > MAX_NAMED ? '…' : '');
  const result = font.sheetSize ? 'are left out' : "come from the device's own font";
  const message = `${font.asset.url} lacks ${JSON.stringify(listed)}, which ${result}. Change the font or the text.`;
  return problemAt(node, 'missing_glyph', message);
}

function cutByItself(node: UiNode, text: UiComponent, block: TextBlock): string | undefined {
  const { lines, width, fontSize, lineHeight, scale } = block;
  const overflow = text.number('_overflow');
  const [roomX, roomY] = node.size;
  if (overflow === OVERFLOW.shrink && scale < 0.5 && fontSize < SMALLEST_SIZE)
    return `It shrinks to font size ${fontSize}. Enlarge the node, or shorten the text.`;
  if (text.is('cc.Label') && !isLettered(text) && Math.min(width, roomX) > MAX_TEXTURE + fontSize)
    return `It is ${Math.round(width)} wide, and a Label draws at most ${MAX_TEXTURE}. Wrap it, or set cacheMode CHAR.`;
  // An EditBox cuts its text by design.
  if (overflow !== OVERFLOW.clamp || node.parent?.component('cc.EditBox')?.node('_textLabel') === node)
    return undefined;
  const height = lines.findLastIndex((line) => line.width > 0) * lineHeight + INK * fontSize;
  if (width <= roomX + SLACK * fontSize && height <= roomY + (SLACK / 2) * fontSize) return undefined;
  const [needs, has] = [[width, Math.max(height, lines.length * lineHeight)], node.size].map((size) =>
    size.map(Math.round).join('x'),
  );
  return `It needs ${needs} and is clipped to ${has}. Enlarge the node, or set overflow SHRINK.`;
}

/** The Button that it is the caption of: it lies on the Button's own picture. */
function buttonBehind(
  { node, bounds }: ScreenNode,
  boundsOf: (node: UiNode) => Rect | undefined,
): UiNode | undefined {
  const button = node.parent?.closest((step) => step.component('cc.Button'));
  const box = button && boundsOf(button);
  if (
    !box ||
    button.component('cc.Toggle') ||
    !button.holds((part) => part.component('cc.Sprite')?.asset('_spriteFrame') !== undefined)
  )
    return undefined;
  const isCentred = (axis: 0 | 1, share: number): boolean =>
    Math.abs(bounds[axis] + (bounds[axis + 2] ?? 0) / 2 - box[axis] - (box[axis + 2] ?? 0) / 2) <=
    share * (box[axis + 2] ?? 0);
  return isCentred(0, 0.5) && isCentred(1, 0.25) ? button : undefined;
}

function cutByOthers(
  screenNode: ScreenNode,
  text: UiComponent,
  block: TextBlock,
  boundsOf: (node: UiNode) => Rect | undefined,
): string | undefined {
  const { node, bounds, unmasked } = screenNode;
  // Only then is the node's box that of its text.
  if (text.number('_overflow') !== OVERFLOW.none || text.number('_maxWidth') > 0 || isAnimated(node))
    return undefined;
  const slack = (SLACK * block.fontSize * bounds[2]) / (node.size[0] || 1);
  const button = buttonBehind(screenNode, boundsOf);
  const room = button && widestPicture(button, boundsOf);
  if (room && bounds[2] > room + slack)
    return `It is ${Math.round(bounds[2])} wide, on a Button of ${Math.round(room)}. Widen ${button.path}, or set overflow SHRINK.`;
  const mask = node.parent?.closest((step) => step.component('cc.Mask')?.flag('_inverted') === false);
  const scrolls = mask?.closest((step) => step.component('cc.ScrollView')?.flag('horizontal'));
  if (
    !mask ||
    scrolls ||
    isMovedByScript(node, mask) ||
    unmasked[3] === 0 ||
    bounds[2] - unmasked[2] <= slack
  )
    return undefined;
  return `The Mask of ${mask.path} cuts ${Math.round(bounds[2] - unmasked[2])} off its width. Wrap it, or widen the Mask.`;
}

/** A Button's picture may be a child that is larger than its touch area. */
function widestPicture(node: UiNode, boundsOf: (node: UiNode) => Rect | undefined): number {
  const own = node.component('cc.Sprite') || node.component('cc.Button') ? (boundsOf(node)?.[2] ?? 0) : 0;
  return node.children.reduce((most, child) => Math.max(most, widestPicture(child, boundsOf)), own);
}

export function unreadableText({ screenNodes }: LayoutInput): Found[] {
  const bounds = new Map(screenNodes.map((each) => [each.node, each.bounds]));
  return screenNodes.flatMap((screenNode) => {
    const { node } = screenNode;
    const text = textOf(node);
    if (!text || !isForPlayers(node)) return [];
    const block = typeset(node, text, (character, bold) => KERNED * estimateGlyph(character, bold));
    const cut =
      cutByItself(node, text, block) ?? cutByOthers(screenNode, text, block, (other) => bounds.get(other));
    const overflow = cut && {
      ...problemAt(node, 'text_overflow', cut),
      estimated: text.font ? undefined : (true as const),
    };
    return [lackingGlyphs(node, text, block) ?? [], overflow || []].flat();
  });
}
