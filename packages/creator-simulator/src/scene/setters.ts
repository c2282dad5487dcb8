import { type Bag, isBag, valueAt } from '../bag';
import { isNode, type LiveComponent, type LiveNode } from './objects';
import {
  AXES,
  type Axis,
  anchorOf,
  componentOn,
  type Edge,
  extentOf,
  HORIZONTAL,
  isAligned,
  keepInPlace,
  place,
  resize,
  type Size,
  spriteSize,
  VERTICAL,
  view,
  widgetSpan,
} from './ui-geometry';

/** An engine accessor that does more than store its value. `store` does the plain assignment. */
export interface Setter {
  get?(component: LiveComponent): unknown;
  set(component: LiveComponent, value: unknown, store: () => void): void;
}

const TRANSITION = { color: 1, sprite: 2 };

/** In the editor, moving or resizing a node drags its Widget's margins along. */
export function followWithWidget(node: LiveNode): void {
  const widget = componentOn(node, 'cc.Widget');
  if (!widget?._enabled || !node._active || componentOn(node, 'cc.Canvas')) return;
  for (const axis of AXES) {
    for (const side of [axis.low, axis.high, axis.middle])
      if (isAligned(widget, side)) keepInPlace(widget, axis, side);
  }
}

function setAlignment(widget: LiveComponent, axis: Axis, side: Edge, on: boolean): void {
  if (isAligned(widget, side) === on) return;
  const stretched = (): boolean => isAligned(widget, axis.low) && isAligned(widget, axis.high);
  if (!on) {
    if (stretched()) resize(widget.node, { [axis.extent]: Number(widget[axis.original]) });
    widget._alignFlags = Number(widget._alignFlags) & ~side.flag;
    return;
  }
  for (const rival of side === axis.middle ? [axis.high, axis.low] : [axis.middle])
    setAlignment(widget, axis, rival, false);
  widget._alignFlags = Number(widget._alignFlags) | side.flag;
  if (stretched()) widget[axis.original] = extentOf(widget.node, axis);
  if (side !== axis.middle) keepInPlace(widget, axis, side);
}

function widgetSetters(axis: Axis, side: Edge): [string, Setter][] {
  const unit = (widget: LiveComponent): number => (widget[side.absolute] ? 1 : 100);
  const align: Setter = { set: (widget, value) => setAlignment(widget, axis, side, Boolean(value)) };
  const inspectorMargin: Setter = {
    get: (widget) => Number(widget[side.margin]) * unit(widget),
    set(widget, value) {
      widget[side.margin] = Number(value) / unit(widget);
    },
  };
  const absolute: Setter = {
    set(widget, value, store) {
      const { length } = widgetSpan(widget, axis);
      if (widget[side.absolute] !== value && isAligned(widget, side) && length > 0) {
        widget[side.margin] = Number(widget[side.margin]) * (value ? length : 1 / length);
      }
      store();
    },
  };
  return [
    [`isAlign${side.name}`, align],
    [`editor${side.name}`, inspectorMargin],
    [`isAbsolute${side.name}`, absolute],
  ];
}

function afterwards(effect: (component: LiveComponent) => void): Setter {
  return {
    set(component, _value, store) {
      store();
      effect(component);
    },
  };
}

function onlyWhen(allowed: (component: LiveComponent) => boolean): Setter {
  return {
    set(component, _value, store) {
      if (allowed(component)) store();
    },
  };
}

function fitToFrame(sprite: LiveComponent): void {
  const size = spriteSize(sprite);
  if (size) resize(sprite.node, size);
}

function showFrame(node: LiveNode, frame: unknown): void {
  const sprite = componentOn(node, 'cc.Sprite');
  if (!sprite) return;
  sprite._spriteFrame = frame;
  followFrame(sprite);
}

function followFrame(sprite: LiveComponent): void {
  fitToFrame(sprite);
  const uuid = valueAt(sprite, ['_spriteFrame', '__uuid__']);
  if (typeof uuid !== 'string') return;
  const atlas = view.frameAtlas(uuid);
  sprite._atlas = atlas ? { __uuid__: atlas, __expectedType__: 'cc.SpriteAtlas' } : null;
}

function setChecked(toggle: LiveComponent, on: boolean): void {
  if (toggle._isChecked === on) return;
  toggle._isChecked = on;
  const group = componentOn(toggle.node._parent, 'cc.ToggleContainer');
  if (group?._enabled && toggle._enabled) {
    const members = group.node._children.flatMap((child) => componentOn(child, 'cc.Toggle') ?? []);
    const enabled = members.filter((member) => member._enabled);
    if (!group._allowSwitchOff && !enabled.some((member) => member._isChecked)) toggle._isChecked = true;
    if (toggle._isChecked) for (const other of enabled) if (other !== toggle) setChecked(other, false);
  }
  const mark = valueAt(toggle._checkMark, ['node']);
  if (isNode(mark)) mark._active = Boolean(toggle._isChecked);
}

function turnSlider(slider: LiveComponent, direction: unknown, store: () => void): void {
  if (slider._direction === direction) return;
  store();
  const { node } = slider;
  resize(node, { width: extentOf(node, VERTICAL), height: extentOf(node, HORIZONTAL) });
  const handle = valueAt(slider._handle, ['node']);
  if (!isNode(handle)) return;
  const [along, across] = direction === 0 ? [HORIZONTAL, VERTICAL] : [VERTICAL, HORIZONTAL];
  place(handle, across, 0);
  place(handle, along, (Number(slider._progress) - anchorOf(node, along)) * extentOf(node, along));
}

function showButtonState(button: LiveComponent): void {
  const target = isNode(button._target) ? button._target : button.node;
  const state = button._interactable ? '_normal' : '_disabled';
  const renderer = componentOn(target, 'cc.UIRenderer');
  if (button._transition === TRANSITION.color && renderer)
    renderer._color = { ...(button[`${state}Color`] as Bag) };
  if (button._transition === TRANSITION.sprite && button[`${state}Sprite`])
    showFrame(target, button[`${state}Sprite`]);
}

function setSize(transform: LiveComponent, size: Partial<Size>): void {
  resize(transform.node, size);
  followWithWidget(transform.node);
}

function anchorPart(key: string): Setter {
  return {
    set(transform, value) {
      transform._anchorPoint = { ...(transform._anchorPoint as Bag), [key]: value };
    },
  };
}

/** An accessor that reads and writes a field of another component. */
function forwarded(owner: (component: LiveComponent) => unknown, field: string): Setter {
  return {
    get: (component) => valueAt(owner(component), [field]),
    set(component, value) {
      const target = owner(component);
      if (isBag(target)) target[field] = value;
    },
  };
}

const labelBeside = (component: LiveComponent): unknown => componentOn(component.node, 'cc.Label');
const fontChoice = afterwards((text) => {
  text._isSystemFontUsed = !text._font;
});

/** By class id, then property. Read from the engine's source. */
export const SETTERS: Record<string, Record<string, Setter>> = {
  'cc.UITransform': {
    contentSize: { set: (transform, value) => setSize(transform, value as Size) },
    width: { set: (transform, value) => setSize(transform, { width: value as number }) },
    height: { set: (transform, value) => setSize(transform, { height: value as number }) },
    anchorX: anchorPart('x'),
    anchorY: anchorPart('y'),
  },
  'cc.Widget': Object.fromEntries(
    AXES.flatMap((axis) => [axis.low, axis.high, axis.middle].flatMap((side) => widgetSetters(axis, side))),
  ),
  'cc.Layout': {
    resizeMode: onlyWhen((layout) => layout._layoutType !== 0),
    constraint: onlyWhen((layout) => layout._layoutType !== 0),
    constraintNum: onlyWhen((layout) => layout._constraint !== 0),
    alignHorizontal: onlyWhen((layout) => layout._layoutType === 1),
    alignVertical: onlyWhen((layout) => layout._layoutType === 2),
    padding: {
      set(layout, value) {
        for (const side of ['Left', 'Right', 'Top', 'Bottom']) layout[`_padding${side}`] = value;
      },
    },
  },
  'cc.Sprite': { spriteFrame: afterwards(followFrame), sizeMode: afterwards(fitToFrame) },
  'cc.Button': {
    target: { get: (button) => button._target ?? button.node, set: (_button, _value, store) => store() },
    transition: afterwards(showButtonState),
    interactable: afterwards(showButtonState),
    normalColor: afterwards(showButtonState),
    disabledColor: afterwards(showButtonState),
    normalSprite: afterwards((button) => {
      showFrame(button.node, button._normalSprite);
      showButtonState(button);
    }),
    disabledSprite: afterwards(showButtonState),
  },
  'cc.Toggle': { isChecked: { set: (toggle, value) => setChecked(toggle, Boolean(value)) } },
  'cc.Slider': { direction: { set: turnSlider } },
  'cc.Label': { font: fontChoice },
  'cc.RichText': { font: fontChoice },
  'cc.LabelOutline': {
    color: forwarded(labelBeside, '_outlineColor'),
    width: forwarded(labelBeside, '_outlineWidth'),
  },
  'cc.LabelShadow': {
    color: forwarded(labelBeside, '_shadowColor'),
    offset: forwarded(labelBeside, '_shadowOffset'),
    blur: forwarded(labelBeside, '_shadowBlur'),
  },
  'cc.EditBox': {
    placeholder: forwarded((box) => box._placeholderLabel, '_string'),
    backgroundImage: afterwards((box) => showFrame(box.node, box._backgroundImage)),
  },
  'cc.Animation': {
    defaultClip: afterwards((animation) => {
      const { _clips: clips, _defaultClip: clip } = animation;
      if (!Array.isArray(clips) || !isBag(clip)) return;
      if (!clips.some((other) => valueAt(other, ['__uuid__']) === clip.__uuid__))
        animation._clips = [...clips, clip];
    }),
  },
};
