import { isFields, SceneComponent, SceneNode, type SceneObject, type Value } from '../tree/objects';

/** For each field that the engine rewrites by itself: the members that it rewrites, or `true` for all of it. */
export type Recomputed = Readonly<Record<string, readonly string[] | true>>;

/** The bits of a Widget's `_alignFlags`. */
export const WIDGET = { top: 1, middle: 2, bottom: 4, left: 8, center: 16, right: 32 };
const LAYOUT = { none: 0, horizontal: 1, vertical: 2, grid: 3, resizeContainer: 1, resizeChildren: 2 };
const LABEL_OVERFLOW = { none: 0, resizeHeight: 3 };

function enabled(node: SceneNode | undefined, type: string): SceneComponent | undefined {
  const component = node?.component(type);
  return component?.enabled ? component : undefined;
}

function axes(horizontal: boolean, vertical: boolean, names: [string, string]): string[] {
  return names.filter((_, index) => (index === 0 ? horizontal : vertical));
}

function layoutAxes(node: SceneNode | undefined, resizeMode?: number): [boolean, boolean] {
  const layout = enabled(node, 'cc.Layout')?.fields;
  if (!layout || (resizeMode !== undefined && layout._resizeMode !== resizeMode)) return [false, false];
  const type = layout._layoutType;
  if (type === LAYOUT.none)
    return [resizeMode === LAYOUT.resizeContainer, resizeMode === LAYOUT.resizeContainer];
  const both = type === LAYOUT.grid || (resizeMode === undefined && layout._isAlign === true);
  return [both || type === LAYOUT.horizontal, both || type === LAYOUT.vertical];
}

function widgetFlags(node: SceneNode): number {
  return Number(enabled(node, 'cc.Widget')?.fields._alignFlags ?? 0);
}

/** A Layout passes over a child that is inactive or no part of the UI. */
function arrangerOf(node: SceneNode): SceneNode | undefined {
  return node.active && node.component('cc.UITransform') ? node.parent : undefined;
}

function placedAxes(node: SceneNode): string[] {
  const flags = widgetFlags(node);
  const [x, y] = layoutAxes(arrangerOf(node));
  return axes(
    x || (flags & (WIDGET.left | WIDGET.center | WIDGET.right)) !== 0,
    y || (flags & (WIDGET.top | WIDGET.middle | WIDGET.bottom)) !== 0,
    ['x', 'y'],
  );
}

function sizedAxes(node: SceneNode): string[] {
  const flags = widgetFlags(node);
  const stretched = (sides: number): boolean => (flags & sides) === sides;
  const overflow = node.component('cc.Label')?.fields._overflow;
  const text = overflow === LABEL_OVERFLOW.none || node.component('cc.RichText') !== undefined;
  const container = layoutAxes(node, LAYOUT.resizeContainer);
  const cell = layoutAxes(arrangerOf(node), LAYOUT.resizeChildren);
  return axes(
    text || container[0] || cell[0] || stretched(WIDGET.left | WIDGET.right),
    text ||
      container[1] ||
      cell[1] ||
      stretched(WIDGET.top | WIDGET.bottom) ||
      overflow === LABEL_OVERFLOW.resizeHeight,
    ['width', 'height'],
  );
}

/** What a live scene works out again whatever was saved: a Label's size, a Widget's place. */
export function recomputedOf(object: SceneObject): Recomputed | undefined {
  if (object instanceof SceneNode) {
    const placed = placedAxes(object);
    return placed.length > 0 ? { _lpos: placed } : undefined;
  }
  if (!(object instanceof SceneComponent)) return undefined;
  switch (object.saved.__type__) {
    case 'cc.UITransform': {
      const sized = sizedAxes(object.node);
      return sized.length > 0 ? { _contentSize: sized } : undefined;
    }
    case 'cc.Label':
      return { _actualFontSize: true };
    case 'cc.Widget':
      return { _originalWidth: true, _originalHeight: true };
    case 'cc.Camera':
      return object.node.parent?.component('cc.Canvas') ? { _orthoHeight: true } : undefined;
    default:
      return undefined;
  }
}

/** The part of a value that the engine leaves alone. */
export function withoutRecomputed(value: Value, members: Recomputed[string] | undefined): Value {
  if (members === undefined) return value;
  if (members === true) return null;
  return isFields(value) ? { ...value, ...Object.fromEntries(members.map((member) => [member, 0])) } : value;
}
