export type Pair = [x: number, y: number];
export type Axis = 0 | 1;
export const AXES: readonly Axis[] = [0, 1];

/** From its lower left corner, with y up. */
export type Rect = [x: number, y: number, width: number, height: number];

export function cornersOf([x, y, width, height]: Rect): Pair[] {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
}

export function boundsOf(points: readonly (readonly [number, number, ...number[]])[]): Rect {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    bottom = Math.min(bottom, y);
    right = Math.max(right, x);
    top = Math.max(top, y);
  }
  return [left, bottom, right - left, top - bottom];
}

/** Without area where the two do not meet. */
export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [right, top] = [Math.min(a[0] + a[2], b[0] + b[2]), Math.min(a[1] + a[3], b[1] + b[3])];
  return [x, y, Math.max(0, right - x), Math.max(0, top - y)];
}

export function areaOf(rect: Rect): number {
  return rect[2] * rect[3];
}

/** For a convex outline, in either winding. */
export function outlineContains(outline: readonly Pair[], [x, y]: Pair): boolean {
  const sides = outline.map((from, index) => {
    const to = outline[(index + 1) % outline.length] ?? from;
    return Math.sign((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
  });
  return sides.includes(1) !== sides.includes(-1);
}
