import type { Project } from '@cocos-mcp/project-model';
import type { Asset } from '@cocos-mcp/project-model/kinds';
import type { UiComponent, UiNode } from '@cocos-mcp/project-model/layout';
import type { Rect } from '@cocos-mcp/project-model/space';
import type { CanvasKit, Image, Paint } from 'canvaskit-wasm';
import { drawBuiltinSprite } from './builtin-sprites';
import type { RenderContext } from './context';
import { framePart, type Placement } from './frame-part';
import { type Cutout, figure, type ImageUse } from './images';

const [SIMPLE, SLICED, TILED, FILLED] = [0, 1, 2, 3];
const RADIAL_FILL = 2;
const BLEND_ONE = 1;
const LUMINANCE = [0.2126, 0.7152, 0.0722];

/** Multiplies whatever is drawn by a renderer's colour. */
export function tintPaint(context: RenderContext, renderer: UiComponent, opacity: number): Paint {
  const paint = context.paint([255, 255, 255, 255 * opacity]);
  const gray = renderer.flag('_useGrayscale');
  const rows = renderer
    .color('_color')
    .slice(0, 3)
    .flatMap((tint, channel) => [
      ...LUMINANCE.map((weight, from) => (tint / 255) * (gray ? weight : Number(from === channel))),
      0,
      0,
    ]);
  paint.setColorFilter(context.own(context.skia.ColorFilter.MakeMatrix([...rows, 0, 0, 0, 1, 0])));
  if (renderer.number('_dstBlendFactor') === BLEND_ONE) paint.setBlendMode(context.skia.BlendMode.Plus);
  return paint;
}

function clipToFill(context: RenderContext, sprite: UiComponent, [x, y, width, height]: Rect): void {
  const { canvas, skia } = context;
  const range = sprite.number('_fillRange');
  const start = sprite.number('_fillStart') + Math.min(0, range);
  const share = Math.min(1, Math.abs(range));
  const type = sprite.number('_fillType');
  if (type !== RADIAL_FILL) {
    const from = Math.max(0, start);
    const to = Math.max(from, Math.min(1, start + share));
    const part: Rect =
      type === 0
        ? [x + from * width, y, (to - from) * width, height]
        : [x, y + from * height, width, (to - from) * height];
    canvas.clipRect(context.box(part), skia.ClipOp.Intersect, true);
    return;
  }
  const [u, v] = sprite.pair('_fillCenter');
  const [centreX, centreY, reach] = [x + u * width, -y - v * height, 2 * (width + height)];
  const rim = Array.from({ length: 9 }, (_, step) => 2 * Math.PI * (start + (share * step) / 8));
  const fan = rim.flatMap((angle) => [centreX + reach * Math.cos(angle), centreY - reach * Math.sin(angle)]);
  canvas.clipPath(context.polygon([centreX, centreY, ...fan]), skia.ClipOp.Intersect, true);
}

/** The part of a node that a trimmed frame covers when its empty border is kept. */
function withinBorder(frame: Asset, [x, y, width, height]: Rect): Rect {
  const [scaleX, scaleY] = [width / figure(frame, 'rawWidth'), height / figure(frame, 'rawHeight')];
  const [trimmedWidth, trimmedHeight] = [figure(frame, 'width') * scaleX, figure(frame, 'height') * scaleY];
  return [
    x + (width - trimmedWidth) / 2 + figure(frame, 'offsetX') * scaleX,
    y + (height - trimmedHeight) / 2 + figure(frame, 'offsetY') * scaleY,
    trimmedWidth,
    trimmedHeight,
  ];
}

/** What the frame is stretched over. A sliced or tiled one keeps its own scale. */
function targetOf(node: UiNode, sprite: UiComponent, frame: Asset): Rect | undefined {
  const type = sprite.number('_type');
  if (type === SLICED || type === TILED) return undefined;
  const rect = node.localRect();
  return type === SIMPLE && !sprite.flag('_isTrimmedMode') ? withinBorder(frame, rect) : rect;
}

export function spriteImage(
  skia: CanvasKit,
  project: Project,
  node: UiNode,
  sprite: UiComponent,
  placement: Placement,
): ImageUse | undefined {
  const frame = project.assets.byUuid(sprite.asset('_spriteFrame') ?? '');
  if (!frame || frame.origin === 'builtin') return undefined;
  return frameImage(frame, (frameSize) =>
    framePart(skia, frameSize, placement, targetOf(node, sprite, frame)),
  );
}

export function frameImage(frame: Asset, partOf: ImageUse['partOf']): ImageUse {
  return { uuids: [frame.uuid, String(frame.userData.imageUuidOrDatabaseUri)], frame, partOf };
}

/** Draws in the cutout's pixels, which are fewer than the frame's when it is shown small. */
function drawSliced(
  context: RenderContext,
  frame: Asset,
  { size, frameSize }: Cutout,
  image: Image,
  [x, y, width, height]: Rect,
  paint: Paint,
): void {
  const [scaleX, scaleY] = [size[0] / frameSize[0], size[1] / frameSize[1]];
  // Skia needs a middle to stretch, and borders often meet.
  const middle = (length: number, scale: number, low: string, high: string): [number, number] => {
    const from = Math.min(Math.round(figure(frame, low) * scale), length - 1);
    return [from, Math.max(from + 1, length - Math.round(figure(frame, high) * scale))];
  };
  const [left, right] = middle(size[0], scaleX, 'borderLeft', 'borderRight');
  const [top, bottom] = middle(size[1], scaleY, 'borderTop', 'borderBottom');
  context.canvas.scale(1 / scaleX, 1 / scaleY);
  context.canvas.drawImageNine(
    image,
    [left, top, right, bottom],
    context.box([x * scaleX, y * scaleY, width * scaleX, height * scaleY]),
    context.skia.FilterMode.Linear,
    paint,
  );
}

/** The part of `target` that a cropped frame covers. */
function cropped([x, y, width, height]: Rect, { crop, frameSize }: Cutout): Rect {
  const [scaleX, scaleY] = [width / frameSize[0], height / frameSize[1]];
  return [
    x + crop[0] * scaleX,
    y + height - (crop[1] + crop[3]) * scaleY,
    crop[2] * scaleX,
    crop[3] * scaleY,
  ];
}

/** Gives the reason if the sprite cannot be drawn. */
export function drawSprite(context: RenderContext, node: UiNode, sprite: UiComponent): string | undefined {
  const { canvas, skia } = context;
  const uuid = sprite.asset('_spriteFrame');
  if (!uuid) return node.usedByScript ? 'no frame yet' : undefined;
  const frame = context.project.assets.byUuid(uuid);
  if (!frame) return 'missing frame';
  // A negative length mirrors the image, where Skia would draw nothing.
  const [across = 1, up = 1] = node.size.map((length) => Math.sign(length) || 1);
  const mirrored = (signed: Rect): Rect =>
    signed.map((part, index) => part * (index % 2 ? up : across)) as Rect;
  canvas.scale(across, up);
  const rect = mirrored(node.localRect());
  const paint = tintPaint(context, sprite, node.worldOpacity);
  const type = sprite.number('_type');
  if (type === FILLED) clipToFill(context, sprite, rect);
  if (frame.origin === 'builtin')
    return drawBuiltinSprite(context, frame, rect, paint) ? undefined : 'built-in image';
  const cutout = context.cutoutOf(node);
  if (!cutout) return 'unreadable image';
  const { image, size, frameSize } = cutout;
  if (!image) return undefined;
  if (type === SLICED) {
    drawSliced(context, frame, cutout, image, rect, paint);
  } else if (type === TILED) {
    const { Repeat } = skia.TileMode;
    const origin = [frameSize[0] / size[0], 0, rect[0], 0, frameSize[1] / size[1], -rect[1], 0, 0, 1];
    paint.setShader(
      context.own(
        image.makeShaderOptions(Repeat, Repeat, skia.FilterMode.Linear, skia.MipmapMode.None, origin),
      ),
    );
    canvas.drawRect(context.box(rect), paint);
  } else {
    const target = cropped(mirrored(targetOf(node, sprite, frame) ?? node.localRect()), cutout);
    const whole = skia.XYWHRect(0, 0, image.width(), image.height());
    canvas.drawImageRectOptions(
      image,
      whole,
      context.box(target),
      skia.FilterMode.Linear,
      skia.MipmapMode.Nearest,
      paint,
    );
  }
  return undefined;
}
