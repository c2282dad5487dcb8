import type { Project, Rect, Rgba } from '@cocos-mcp/project-model';
import type { Canvas, CanvasKit, Paint, Path, Surface } from 'canvaskit-wasm';

/** One picture in the making. Skia's objects are not garbage collected, so it owns them until `dispose`. */
export class RenderContext {
  readonly canvas: Canvas;
  private readonly surface: Surface;
  private readonly owned: { delete(): void }[] = [];
  private readonly made = new Map<string, unknown>();

  constructor(
    readonly skia: CanvasKit,
    readonly project: Project,
    width: number,
    height: number,
  ) {
    this.surface = this.newSurface(width, height);
    this.canvas = this.surface.getCanvas();
  }

  own<T extends { delete(): void }>(object: T): T {
    this.owned.push(object);
    return object;
  }

  /** Makes something once for this picture. */
  once<T>(key: string, make: () => T): T {
    if (!this.made.has(key)) this.made.set(key, make());
    return this.made.get(key) as T;
  }

  newSurface(width: number, height: number): Surface {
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

  png(): Uint8Array {
    const bytes = this.own(this.surface.makeImageSnapshot()).encodeToBytes();
    if (!bytes) throw new Error('The picture could not be encoded.');
    return bytes;
  }

  dispose(): void {
    for (const object of this.owned.splice(0).reverse()) object.delete();
  }
}
