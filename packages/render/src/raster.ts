// Fills triangles against a depth buffer. Skia has none, and sorted triangles go wrong wherever meshes meet.
import type { Pair, Rect } from '@cocos-mcp/project-model/space';
import { requireWithin } from './limits';

/** The numbers of a vertex: x, y, z and w in clip space, u and v, and linear red, green, blue and alpha. */
export const STRIDE = 10;

export interface Shading {
  /** With its alpha multiplied in. */
  texture?: { pixels: Uint8Array; size: Pair; repeats: boolean };
  /** Less alpha than this is a hole. */
  cutoff: number;
  blend?: 'alpha' | 'add';
  cull: 'none' | 'front' | 'back';
  isToneMapped: boolean;
  /** What `owners` holds where it is seen. */
  owner: number;
}

/** To the screen's 0 to 255: the ACES curve where the engine applies it, and the engine's gamma of 2. */
function shown(light: number, isToneMapped: boolean): number {
  return (
    255 *
    Math.sqrt(isToneMapped ? (light * (2.51 * light + 0.03)) / (light * (2.43 * light + 0.59) + 0.14) : light)
  );
}

/** The part of a polygon that is past the near plane. */
export function pastNearPlane(corners: number[][]): number[][] {
  const clearance = ([, , z = 0, w = 0]: number[]): number => z + w;
  return corners.flatMap((from, place) => {
    const to = corners[(place + 1) % corners.length] as number[];
    const share = clearance(from) / (clearance(from) - clearance(to));
    const crossing =
      share > 0 && share < 1 ? [from.map((value, at) => value + share * ((to[at] as number) - value))] : [];
    return clearance(from) >= 0 ? [from, ...crossing] : crossing;
  });
}

export class Raster {
  /** With their alpha multiplied in. */
  readonly pixels: Uint8ClampedArray;
  readonly owners: Uint32Array;
  private readonly depths: Float32Array;
  /** Pixels so far, hidden ones included. */
  filled = 0;
  /** Of the triangle in hand: each value over w, which is linear on the screen, and its change along x and y. */
  private readonly planes = new Float64Array(3 * STRIDE);

  /** `viewport` is where clip space lands, in pixels from the top left. */
  constructor(
    readonly size: Pair,
    private readonly viewport: Rect,
  ) {
    const area = size[0] * size[1];
    this.pixels = new Uint8ClampedArray(4 * area);
    this.owners = new Uint32Array(area);
    this.depths = new Float32Array(area).fill(1);
  }

  draw(vertices: Float64Array, indices: ArrayLike<number>, shading: Shading): void {
    const isClear = (at: number): boolean => (vertices[at + 2] as number) + (vertices[at + 3] as number) >= 0;
    for (let first = 0; first + 2 < indices.length; first += 3) {
      const a = STRIDE * (indices[first] as number);
      const b = STRIDE * (indices[first + 1] as number);
      const c = STRIDE * (indices[first + 2] as number);
      if (isClear(a) && isClear(b) && isClear(c)) this.fill(vertices, a, b, c, shading);
      else if (isClear(a) || isClear(b) || isClear(c)) {
        const rest = Float64Array.from(
          pastNearPlane([a, b, c].map((at) => [...vertices.subarray(at, at + STRIDE)])).flat(),
        );
        for (let last = 2 * STRIDE; last < rest.length; last += STRIDE)
          this.fill(rest, 0, last - STRIDE, last, shading);
      }
    }
  }

  private fill(vertices: Float64Array, a: number, b: number, c: number, shading: Shading): void {
    const { planes, size, viewport } = this;
    const [left, top, width, height] = viewport;
    const corners = [a, b, c].map((at) => {
      const near = 1 / (vertices[at + 3] as number);
      const [x, y] = [(vertices[at] as number) * near, (vertices[at + 1] as number) * near];
      return { at, near, x: left + ((1 + x) * width) / 2, y: top + ((1 - y) * height) / 2 };
    });
    type Corner = (typeof corners)[number];
    const [p, q, r] = corners as [Corner, Corner, Corner];
    const area = (q.x - p.x) * (r.y - p.y) - (r.x - p.x) * (q.y - p.y);
    if (!area || shading.cull === (area > 0 ? 'back' : 'front')) return;
    const [high, middle, low] = corners.sort((one, other) => one.y - other.y) as [Corner, Corner, Corner];
    const [firstRow, endRow] = [Math.max(0, top, high.y), Math.min(size[1], top + height, low.y)].map(
      Math.round,
    ) as Pair;
    if (!(firstRow < endRow)) return;
    const overW = ({ at, near }: Corner, place: number): number =>
      place === 3 ? near : (vertices[at + place] as number) * near;
    for (let place = 2; place < STRIDE; place++) {
      const start = overW(p, place);
      const [toQ, toR] = [overW(q, place) - start, overW(r, place) - start];
      const alongX = (toQ * (r.y - p.y) - toR * (q.y - p.y)) / area;
      const alongY = (toR * (q.x - p.x) - toQ * (r.x - p.x)) / area;
      planes[3 * place] = start + alongX * (0.5 - p.x) + alongY * (0.5 - p.y);
      planes[3 * place + 1] = alongX;
      planes[3 * place + 2] = alongY;
    }
    const edgeAt = (from: Corner, to: Corner, y: number): number =>
      from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    for (let row = firstRow; row < endRow; row++) {
      const y = row + 0.5;
      const [long, short] = [
        edgeAt(high, low, y),
        y <= middle.y ? edgeAt(high, middle, y) : edgeAt(middle, low, y),
      ];
      const from = Math.round(Math.max(0, left, Math.min(long, short)));
      const to = Math.round(Math.min(size[0], left + width, Math.max(long, short)));
      this.filled += 1 + (from < to ? to - from : 0);
      for (let x = from; x < to; x++) this.plot(x, row, shading);
    }
    requireWithin('painted', this.filled);
  }

  private valueAt(place: number, x: number, y: number): number {
    const { planes } = this;
    return (
      (planes[3 * place] as number) +
      (planes[3 * place + 1] as number) * x +
      (planes[3 * place + 2] as number) * y
    );
  }

  private plot(x: number, y: number, { texture, cutoff, blend, isToneMapped, owner }: Shading): void {
    const { pixels } = this;
    const pixel = y * this.size[0] + x;
    const depth = Math.fround(this.valueAt(2, x, y));
    if (!(depth < (this.depths[pixel] as number))) return;
    const w = 1 / this.valueAt(3, x, y);
    const texel = texture
      ? 4 *
        (texelAt(this.valueAt(5, x, y) * w, texture, 1) * texture.size[0] +
          texelAt(this.valueAt(4, x, y) * w, texture, 0))
      : 0;
    const cover = texture ? (texture.pixels[texel + 3] as number) : 255;
    const alpha = (this.valueAt(9, x, y) * w * cover) / 255;
    if (alpha < cutoff) return;
    const [added, kept] = blend ? [alpha, blend === 'add' ? 1 : 1 - alpha] : [1, 0];
    for (let channel = 0; channel < 3; channel++) {
      const albedo = texture ? (texture.pixels[texel + channel] as number) / (cover || 1) : 1;
      const light = Math.max(0, this.valueAt(6 + channel, x, y) * w) * albedo * albedo;
      pixels[4 * pixel + channel] =
        added * shown(light, isToneMapped) + kept * (pixels[4 * pixel + channel] as number);
    }
    if (blend !== 'add') pixels[4 * pixel + 3] = 255 * added + kept * (pixels[4 * pixel + 3] as number);
    if (added > 0.5) this.owners[pixel] = owner;
    if (!blend) this.depths[pixel] = depth;
  }
}

function texelAt(share: number, { size, repeats }: NonNullable<Shading['texture']>, axis: 0 | 1): number {
  return Math.max(
    0,
    Math.min(size[axis] - 1, Math.floor((repeats ? share - Math.floor(share) : share) * size[axis])),
  );
}
