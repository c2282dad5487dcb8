import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Project } from '@cocos-mcp/project-model';
import type { Rgba } from '@cocos-mcp/project-model/layout';
import type { Pair, Rect } from '@cocos-mcp/project-model/space';
import type { Canvas, CanvasKit, Image, Paint, Path, Surface } from 'canvaskit-wasm';
import { type Cutout, type ImageKey, imageOf } from './images';
import { MAX_PNG_BYTES } from './limits';

const MILLISECONDS_AT_A_TIME = 50;

/** One picture in the making. Skia's objects are not garbage collected, so it owns them until `dispose`. */
export class RenderContext {
  readonly canvas: Canvas;
  /** Of the project's fonts that were loaded. */
  fontBytes = 0;
  private readonly surface: Surface;
  private readonly owned: { delete(): void }[] = [];
  private readonly made = new Map<unknown, unknown>();
  private pausedAt = performance.now();

  constructor(
    readonly skia: CanvasKit,
    readonly project: Project,
    readonly cutouts: Map<ImageKey, Cutout>,
    readonly size: Pair,
  ) {
    this.surface = this.newSurface(size);
    this.canvas = this.surface.getCanvas();
  }

  own<T extends { delete(): void }>(object: T): T {
    this.owned.push(object);
    return object;
  }

  /** Makes something once for this picture. */
  once<T>(key: unknown, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  /** Undefined if the image cannot be read. There is no `image` when none of it is in the picture. */
  cutoutOf(key: ImageKey): (Cutout & { image?: Image }) | undefined {
    const cutout = this.cutouts.get(key);
    if (!cutout?.pixels) return cutout;
    const { pixels, size } = cutout;
    return this.once(cutout, () => ({ ...cutout, image: this.own(imageOf(this.skia, pixels, size)) }));
  }

  /** Lets other reads be answered now and then. */
  async pause(): Promise<void> {
    if (performance.now() - this.pausedAt < MILLISECONDS_AT_A_TIME) return;
    await letOthersRun();
    this.pausedAt = performance.now();
  }

  private newSurface([width, height]: Pair): Surface {
    const surface = this.skia.MakeSurface(width, height);
    if (!surface) throw new Error(`There is no memory for an image of ${width}x${height}.`);
    this.owned.push({ delete: () => surface.dispose() });
    return surface;
  }

  paint([red, green, blue, alpha]: Rgba, strokeWidth?: number): Paint {
    const paint = this.own(new this.skia.Paint());
    paint.setAntiAlias(true);
    paint.setColor(this.skia.Color(red, green, blue, alpha / 255));
    if (strokeWidth !== undefined) {
      paint.setStyle(this.skia.PaintStyle.Stroke);
      paint.setStrokeWidth(strokeWidth);
      paint.setStrokeJoin(this.skia.StrokeJoin.Round);
    }
    return paint;
  }

  /** Nodes are drawn with y down, as Skia expects of images and text. */
  box([x, y, width, height]: Rect): Float32Array {
    return this.skia.XYWHRect(x, -y - height, width, height);
  }

  /** From x and y in turn. */
  polygon(points: number[]): Path {
    return this.own(new this.skia.PathBuilder().addPolygon(points, true).detachAndDelete());
  }

  /** A picture that is too large for a reply is scaled down until it fits. */
  encode(): { png: Uint8Array; size: Pair } {
    const { skia } = this;
    const whole = this.own(this.surface.makeImageSnapshot());
    for (let image = whole; ; ) {
      const png = image.encodeToBytes();
      if (!png) throw new Error('The picture could not be encoded.');
      const size: Pair = [image.width(), image.height()];
      if (png.length <= MAX_PNG_BYTES) return { png, size };
      const scale = 0.95 * Math.sqrt(MAX_PNG_BYTES / png.length);
      const surface = this.newSurface([Math.ceil(size[0] * scale), Math.ceil(size[1] * scale)]);
      const canvas = surface.getCanvas();
      canvas.scale(surface.width() / whole.width(), surface.height() / whole.height());
      canvas.drawImageOptions(whole, 0, 0, skia.FilterMode.Linear, skia.MipmapMode.Linear);
      image = this.own(surface.makeImageSnapshot());
    }
  }

  dispose(): void {
    for (const object of this.owned.splice(0).reverse()) object.delete();
  }
}
