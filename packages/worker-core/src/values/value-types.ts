/** The members of the value types that people write as lists. */
export const VECTOR_MEMBERS: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['cc.Vec2', ['x', 'y']],
  ['cc.Vec3', ['x', 'y', 'z']],
  ['cc.Vec4', ['x', 'y', 'z', 'w']],
  ['cc.Quat', ['x', 'y', 'z', 'w']],
  ['cc.Size', ['width', 'height']],
  ['cc.Rect', ['x', 'y', 'width', 'height']],
]);

export const COLOR_MEMBERS = ['r', 'g', 'b', 'a'] as const;
