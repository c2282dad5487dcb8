// Draws a laid-out document.
import {
  areaOf,
  boundsOf,
  cornersOf,
  intersection,
  type Pair,
  type Project,
  projectPoint,
  type Rect,
  type Rgba,
  type Sighting,
  sightingsOf,
  textOf,
  type UiLayout,
  type UiNode,
} from '@cocos-mcp/project-model';
import { Easel } from './easel';
import { fontFor } from './fonts';
import { drawCharacter, drawText } from './labels';
import { loadSkia } from './skia';
import { drawSprite } from './sprites';

interface PictureOptions {
  /** The longer side, in pixels. */
  size: number;
  outlines: boolean;
  /** Show this node and what is under it, close up. */
  root?: UiNode;
}

export interface Picture {
  png: Uint8Array;
  size: Pair;
  /** The part of the screen that it shows, in design units. */
  shows: Rect;
  /** What became a labelled box. */
  boxes: { node: UiNode; reason: string }[];
  lackingCharacters: string[];
}

const BACKDROP: Rgba = [60, 64, 72, 255];
const BOX_COLOR: Rgba = [255, 80, 220, 255];
const OUTLINE_COLOR: Rgba = [0, 230, 255, 255];
const CAPTION_SIZE = 11;
const SOLID_COLOR = 7;
const ELLIPSE_MASK = 1;
const CLOSE_UP_MARGIN = 0.04;
const MAX_ZOOM = 2;
const NOT_DRAWABLE = ['cc.UIRenderer', 'cc.TiledMap', 'cc.VideoPlayer', 'cc.WebView', 'cc.UIMeshRenderer'];

/** The whole screen, or the bounds of a chosen node or of a prefab that does not fill the screen. */
function frameOf(layout: UiLayout, sightings: Sighting[], root: UiNode | undefined): Rect {
  const closeUp = root ?? (layout.guest?.component('cc.Widget') ? undefined : layout.guest);
  const [x, y, width, height] = boundsOf(
    sightings.filter(({ unmasked }) => unmasked[2] > 0).flatMap(({ unmasked }) => cornersOf(unmasked)),
  );
  if (!closeUp || !(width > 0 && height > 0)) return [0, 0, ...layout.screen];
  const margin = CLOSE_UP_MARGIN * Math.max(width, height);
  return [x - margin, y - margin, width + 2 * margin, height + 2 * margin];
}

class Painter {
  readonly boxes: Picture['boxes'] = [];
  readonly lacking = new Set<string>();
  private readonly captions: { sighting: Sighting; text: string; color: Rgba }[] = [];

  constructor(
    private readonly easel: Easel,
    private readonly toPixels: (point: Pair) => Pair,
  ) {}

  draw(sighting: Sighting): void {
    const { node } = sighting;
    const matrix = this.matrixOf(sighting);
    if (!matrix || node.worldOpacity === 0 || node.component('cc.Mask')) return;
    const { canvas } = this.easel;
    canvas.save();
    for (let step = node.parent; step; step = step.parent) this.clipToMask({ ...sighting, node: step });
    canvas.concat(matrix);
    const reason = this.drawContent(node);
    canvas.restore();
    if (reason === undefined) return;
    this.boxes.push({ node, reason });
    this.outline(sighting, `${node.name}: ${reason}`, BOX_COLOR);
  }

  outline(sighting: Sighting, text: string, color: Rgba): void {
    if (sighting.outline.length > 0) this.captions.push({ sighting, text, color });
  }

  /** Outlines go on top of everything, and a caption that would hide another moves down a line or is left out. */
  finish(): void {
    const { easel } = this;
    const taken: Rect[] = [];
    for (const { sighting, color } of this.captions) {
      easel.canvas.drawPath(easel.polygon(sighting.outline.flatMap(this.toPixels)), easel.paint(color, 1));
    }
    for (const { sighting, text, color } of this.captions) {
      const [left, top] = boundsOf(sighting.outline.map(this.toPixels));
      const glyphs = [...text]
        .map((character) => ({ character, scale: 1, bold: false }))
        .map((glyph) => ({ ...glyph, width: (fontFor(easel, glyph)?.advance ?? 1) * CAPTION_SIZE }));
      const label: Rect = [
        Math.max(0, left),
        Math.max(0, top),
        glyphs.reduce((sum, { width }) => sum + width, 4),
        CAPTION_SIZE + 3,
      ];
      const hidesAnother = (): boolean => taken.some((other) => areaOf(intersection(other, label)) > 1);
      if (hidesAnother()) label[1] += label[3];
      if (hidesAnother()) continue;
      taken.push(label);
      easel.canvas.drawRect(easel.skia.XYWHRect(...label), easel.paint([0, 0, 0, 170]));
      const paint = easel.paint(color);
      let x = label[0] + 2;
      for (const glyph of glyphs) {
        drawCharacter(easel, glyph, [x, label[1] + CAPTION_SIZE, CAPTION_SIZE], paint);
        x += glyph.width;
      }
    }
  }

  /** Gives the reason if the node draws something that this cannot. */
  private drawContent(node: UiNode): string | undefined {
    const [sprite, text] = [node.component('cc.Sprite'), textOf(node)];
    if (sprite) return drawSprite(this.easel, node, sprite);
    if (text) {
      for (const character of drawText(this.easel, node, text)) this.lacking.add(character);
      return undefined;
    }
    return NOT_DRAWABLE.map((type) => node.component(type)).find(Boolean)?.name;
  }

  /** From a node's own space, with y down, to pixels. */
  private matrixOf(sighting: Sighting): number[] | undefined {
    const [origin, right, down] = (
      [
        [0, 0],
        [1, 0],
        [0, -1],
      ] as Pair[]
    ).map((point) => projectPoint(sighting, point));
    if (!origin || !right || !down) return undefined;
    const [[x, y], [rightX, rightY], [downX, downY]] = [
      this.toPixels(origin),
      this.toPixels(right),
      this.toPixels(down),
    ];
    return [rightX - x, downX - x, x, rightY - y, downY - y, y, 0, 0, 1];
  }

  /** A mask shaped by a sprite or by Graphics clips to its node's rectangle. */
  private clipToMask(sighting: Sighting): void {
    const mask = sighting.node.component('cc.Mask');
    if (!mask) return;
    const rect = sighting.node.localRect();
    const [x, y, width, height] = rect;
    const segments = Math.min(64, Math.max(3, mask.number('_segments')));
    const ellipse = (): Pair[] =>
      Array.from({ length: segments }, (_, step) => (2 * Math.PI * step) / segments).map((angle) => [
        x + (width * (1 + Math.cos(angle))) / 2,
        y + (height * (1 + Math.sin(angle))) / 2,
      ]);
    const outline = mask.number('_type') === ELLIPSE_MASK ? ellipse() : cornersOf(rect);
    const points = outline.flatMap((point) => this.toPixels(projectPoint(sighting, point) ?? [0, 0]));
    const { ClipOp } = this.easel.skia;
    this.easel.canvas.clipPath(
      this.easel.polygon(points),
      mask.flag('_inverted') ? ClipOp.Difference : ClipOp.Intersect,
      true,
    );
  }
}

export async function paintLayout(
  project: Project,
  layout: UiLayout,
  { size, outlines, root }: PictureOptions,
): Promise<Picture> {
  const sightings = sightingsOf(layout).filter(
    ({ node, camera }) => camera?.flat !== false && (!root || node === root || node.isInside(root)),
  );
  const shows = frameOf(layout, sightings, root);
  const zoom = Math.min(MAX_ZOOM, size / Math.max(shows[2], shows[3]));
  const pixels: Pair = [Math.max(1, Math.round(shows[2] * zoom)), Math.max(1, Math.round(shows[3] * zoom))];
  const easel = new Easel(await loadSkia(), project, ...pixels);
  try {
    const clearing = layout.cameras.findLast(
      ({ component }) =>
        component.number('_clearFlags') === SOLID_COLOR && !component.asset('_targetTexture'),
    );
    const [red, green, blue] = clearing?.component.color('_color') ?? BACKDROP;
    easel.canvas.clear(easel.skia.Color(red, green, blue));
    const painter = new Painter(easel, ([x, y]) => [(x - shows[0]) * zoom, (shows[1] + shows[3] - y) * zoom]);
    for (const sighting of sightings) {
      painter.draw(sighting);
      if (outlines && areaOf(intersection(sighting.unmasked, shows)) > 0)
        painter.outline(sighting, sighting.node.name, OUTLINE_COLOR);
    }
    painter.finish();
    return {
      png: easel.png(),
      size: pixels,
      shows,
      boxes: painter.boxes,
      lackingCharacters: [...painter.lacking],
    };
  } finally {
    easel.dispose();
  }
}
