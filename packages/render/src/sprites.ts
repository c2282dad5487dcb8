import type { Asset, Rect, UiComponent, UiNode } from '@cocos-mcp/project-model';
import type { Image, Paint } from 'canvaskit-wasm';
import { drawBuiltinSprite } from './builtin-sprites';
import type { RenderContext } from './context';
import { figure, frameImage } from './images';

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

function drawSliced(context: RenderContext, frame: Asset, image: Image, rect: Rect, paint: Paint): void {
  // Skia needs a middle to stretch, and borders often meet.
  const middle = (length: number, low: string, high: string): [number, number] => {
    const from = Math.min(Math.round(figure(frame, low)), length - 1);
    return [from, Math.max(from + 1, length - Math.round(figure(frame, high)))];
  };
  const [left, right] = middle(image.width(), 'borderLeft', 'borderRight');
  const [top, bottom] = middle(image.height(), 'borderTop', 'borderBottom');
  context.canvas.drawImageNine(
    image,
    [left, top, right, bottom],
    context.box(rect),
    context.skia.FilterMode.Linear,
    paint,
  );
}

/** Gives the reason if the sprite cannot be drawn. */
export function drawSprite(context: RenderContext, node: UiNode, sprite: UiComponent): string | undefined {
  const { canvas, skia } = context;
  const uuid = sprite.asset('_spriteFrame');
  if (!uuid) return node.usedByScript ? 'no frame yet' : undefined;
  const frame = context.project.assets.byUuid(uuid);
  if (!frame) return 'missing frame';
  const rect = node.localRect();
  const paint = tintPaint(context, sprite, node.worldOpacity);
  const type = sprite.number('_type');
  if (type === FILLED) clipToFill(context, sprite, rect);
  if (frame.origin === 'builtin')
    return drawBuiltinSprite(context, frame, rect, paint) ? undefined : 'built-in image';
  const image = frameImage(context, frame);
  if (!image) return 'unreadable image';
  if (type === SLICED) {
    drawSliced(context, frame, image, rect, paint);
  } else if (type === TILED) {
    const { Repeat } = skia.TileMode;
    const origin = skia.Matrix.translated(rect[0], -rect[1]);
    paint.setShader(
      context.own(
        image.makeShaderOptions(Repeat, Repeat, skia.FilterMode.Linear, skia.MipmapMode.None, origin),
      ),
    );
    canvas.drawRect(context.box(rect), paint);
  } else {
    const target = type === SIMPLE && !sprite.flag('_isTrimmedMode') ? withinBorder(frame, rect) : rect;
    const whole = skia.XYWHRect(0, 0, image.width(), image.height());
    canvas.drawImageRectOptions(
      image,
      whole,
      context.box(target),
      skia.FilterMode.Linear,
      skia.MipmapMode.Linear,
      paint,
    );
  }
  return undefined;
}
