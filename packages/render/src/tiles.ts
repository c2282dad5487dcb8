import type { TileLayer } from '@cocos-mcp/project-model/drawing';
import type { RenderContext } from './context';
import { wholeFrame } from './frame-part';
import type { ImageUse } from './images';

const [DIAGONAL, VERTICAL, HORIZONTAL] = [1, 2, 4];

export function tileImages(layers: TileLayer[]): [string, ImageUse][] {
  const images = new Set(layers.flatMap(({ tiles }) => tiles.map(({ image }) => image.uuid)));
  return [...images].map((uuid) => [uuid, { uuids: [uuid], partOf: wholeFrame }]);
}

/** Gives the reason if some of it cannot be drawn. */
export function drawTiles(context: RenderContext, { node, opacity, tiles }: TileLayer): string | undefined {
  const { canvas, skia } = context;
  const paint = context.paint([255, 255, 255, 255 * opacity * node.worldOpacity]);
  // Smooth edges would show as seams.
  paint.setAntiAlias(false);
  const unit = skia.XYWHRect(-0.5, -0.5, 1, 1);
  for (const { image: asset, source, rect, flips } of tiles) {
    if (canvas.quickReject(context.box(rect))) continue;
    const image = context.cutoutOf(asset.uuid)?.image;
    if (!image) return 'unreadable image';
    const [x, y, width, height] = rect;
    canvas.save();
    canvas.translate(x + width / 2, -y - height / 2);
    canvas.scale(flips & HORIZONTAL ? -width : width, flips & VERTICAL ? -height : height);
    if (flips & DIAGONAL) canvas.concat([0, 1, 0, 1, 0, 0, 0, 0, 1]);
    canvas.drawImageRectOptions(
      image,
      skia.XYWHRect(...source),
      unit,
      skia.FilterMode.Nearest,
      skia.MipmapMode.None,
      paint,
    );
    canvas.restore();
  }
  return undefined;
}
