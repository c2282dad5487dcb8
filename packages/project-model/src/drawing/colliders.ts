import { mat4 } from 'gl-matrix';
import { cornersOf, type Pair } from '../space/bounds';
import { type Triple, transformed } from '../space/box';
import { newMatrix } from '../space/transform';
import { tripleOf, type World } from '../space/world';
import type { SceneComponent } from '../tree/objects';
import { valueAt } from '../tree/values';
import { arc, BOX_FACES, profileOf, turned } from './shapes';

const ROUND = /^cc\.(Sphere|Capsule|Cylinder|Cone)Collider$/;

/** A 2D collider's outline, in its node's space. */
export function outlineOfCollider({ type, fields }: SceneComponent): Pair[] | undefined {
  const [x, y] = tripleOf(fields._offset);
  const [width = 0, height = 0] = ['width', 'height'].map((side) => Number(valueAt(fields._size, [side])));
  if (type === 'cc.BoxCollider2D') return cornersOf([x - width / 2, y - height / 2, width, height]);
  if (type === 'cc.CircleCollider2D') return arc(Number(fields._radius), 0, 1, [x, y]);
  if (type !== 'cc.PolygonCollider2D') return undefined;
  return [fields._points].flat().map((point) => [x + tripleOf(point)[0], y + tripleOf(point)[1]]);
}

/** Lines along a 3D collider of a simple shape, in the world. A round one stays round under any scale. */
export function linesOfCollider(
  world: World,
  { type, fields, node }: SceneComponent,
): Triple[][] | undefined {
  const matrix = mat4.translate(newMatrix(), world.matrix(node), tripleOf(fields._center));
  const placed = (lines: Triple[][]): Triple[][] =>
    lines.map((line) => line.map((point) => transformed(point, matrix)));
  if (type === 'cc.BoxCollider') {
    mat4.scale(matrix, matrix, tripleOf(fields._size));
    return placed(BOX_FACES.map(([low = [], high = []]) => [...low, ...high.toReversed(), ...low]));
  }
  const shape = ROUND.exec(type)?.[1]?.toLowerCase();
  if (!shape) return undefined;
  const axis = Number(fields._direction ?? 1);
  const scale = mat4.getScaling([0, 0, 0], matrix) as Triple;
  const radius =
    Number(fields._radius) * Math.max(...scale.filter((_, each) => each !== axis || shape === 'sphere'));
  const ends = shape === 'capsule' ? 2 : 0;
  const length =
    (Number(fields._cylinderHeight ?? fields._height ?? 0) + ends * Number(fields._radius)) *
    Number(scale[axis]);
  const height = Math.max(0, length - ends * radius);
  mat4.scale(matrix, matrix, scale.map((each) => 1 / each) as Triple);
  if (axis !== 1) mat4.rotate(matrix, matrix, Math.PI / 2, axis === 0 ? [0, 0, -1] : [1, 0, 0]);
  const outline = profileOf(shape, radius, height).flat();
  const meridians = [1, -1].flatMap((side) => [
    outline.map(([out, y]): Triple => [side * out, y, 0]),
    outline.map(([out, y]): Triple => [0, y, side * out]),
  ]);
  return placed([...meridians, ...turned(outline.filter(([out]) => out === radius))]);
}
