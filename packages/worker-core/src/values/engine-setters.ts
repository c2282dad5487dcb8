import { WIDGET } from '@cocos-mcp/project-model/components';
import { type Fields, isFields, sameValue, type Value } from '@cocos-mcp/project-model/tree';
import { type Conversion, converted, flag, itemOf, memberOf, plainField, withEffect } from './accessor';
import { LIGHTING_SETTERS } from './lighting';

/** Rounded so that 30 degrees, saved in radians, reads as 30 again. */
function toDegrees(radians: Value): number {
  const exact = (Number(radians) * 180) / Math.PI;
  const rounded = Number(exact.toPrecision(14));
  return rounded === Number(exact.toPrecision(10)) ? rounded : exact;
}

function toRadians(angle: Value): number {
  return (Number(angle) * Math.PI) / 180;
}

function degrees(field: string): Conversion {
  return converted(plainField(field), toDegrees, toRadians);
}

/** A particle's curve of angles: its constants, or the multiplier of its splines. */
function curveOfDegrees(field: string): Conversion {
  const anglesOf = (range: Fields): string[] =>
    (range.mode === 1 || range.mode === 2
      ? ['multiplier']
      : ['constant', 'constantMin', 'constantMax']
    ).filter((key) => key in range);
  const mapped = (range: Value, convert: (angle: Value, key: string) => Value): Value =>
    isFields(range)
      ? { ...range, ...Object.fromEntries(anglesOf(range).map((key) => [key, convert(range[key], key)])) }
      : range;
  return {
    fields: [field],
    get: (fields) => mapped(fields[field], toDegrees),
    set: (fields, range) => {
      const stored = isFields(fields[field]) ? fields[field] : {};
      return {
        [field]: mapped(range, (angle, key) =>
          toDegrees(stored[key]) === angle ? stored[key] : toRadians(angle),
        ),
      };
    },
  };
}

function switched(field: string, on: number, off: number): Conversion {
  return converted(
    plainField(field),
    (saved) => saved !== off,
    (value) => (value ? on : off),
  );
}

function member(field: string, name: string): Conversion {
  return memberOf(plainField(field), plainField(name));
}

/** `otherwise` is the type that a body takes when it stops being of this one. */
function bodyType(type: number, otherwise: number): Conversion {
  const conversion = converted(
    plainField('_type'),
    (saved) => saved === type,
    (on) => (on ? type : otherwise),
  );
  return { ...conversion, alias: true };
}

const BODY = { dynamic: 1, static: 2, kinematic: 4 };

const CAPSULE_HEIGHT: Conversion = {
  fields: ['_cylinderHeight'],
  alias: true,
  late: true,
  get: ({ _radius, _cylinderHeight }) => Number(_radius) * 2 + Number(_cylinderHeight),
  set: ({ _radius }, height) => ({ _cylinderHeight: Math.max(0, Number(height) - Number(_radius) * 2) }),
};

const PADDINGS = ['_paddingLeft', '_paddingRight', '_paddingTop', '_paddingBottom'];
const PADDING: Conversion = {
  fields: PADDINGS,
  alias: true,
  get: (fields) =>
    PADDINGS.every((side) => fields[side] === fields._paddingLeft) ? fields._paddingLeft : null,
  set: (_, value) => Object.fromEntries(PADDINGS.map((side) => [side, value])),
};

function alsoClip(clip: Value, { _clips }: Fields): Fields {
  const clips = Array.isArray(_clips) ? _clips : [];
  return clip === null || clips.some((other) => sameValue(other, clip)) ? {} : { _clips: [...clips, clip] };
}

/** Setters that do more than store their value, by `class.property`; subclasses inherit them. */
export const ENGINE_SETTERS: Record<string, Conversion> = {
  ...LIGHTING_SETTERS,
  'cc.Animation.defaultClip': withEffect(plainField('_defaultClip'), alsoClip),
  'cc.Billboard.rotation': degrees('_rotation'),
  // The Inspector's slider ends at 65535, but Creator's own UI cameras are at 2^30.
  'cc.Camera.priority': { ...plainField('_priority'), max: undefined },
  'cc.CapsuleCollider.height': CAPSULE_HEIGHT,
  'cc.DirectionalLight.enableCSM': switched('_csmLevel', 4, 1),
  'cc.HingeConstraint.limitEnabled': member('_limitData', '_enabled'),
  'cc.HingeConstraint.upperLimit': member('_limitData', '_upperLimit'),
  'cc.HingeConstraint.lowerLimit': member('_limitData', '_lowerLimit'),
  'cc.HingeConstraint.motorEnabled': member('_motorData', '_enabled'),
  'cc.HingeConstraint.motorVelocity': member('_motorData', '_motorVelocity'),
  'cc.HingeConstraint.motorForceLimit': member('_motorData', '_motorForceLimit'),
  'cc.Label.font': withEffect(plainField('_font'), (font) => ({ _isSystemFontUsed: font === null })),
  'cc.Label.useSystemFont': withEffect(
    plainField('_isSystemFontUsed'),
    (on): Fields => (on ? { _font: null } : {}),
  ),
  'cc.Layout.padding': PADDING,
  'cc.Light.baked': { ...member('_staticSettings', '_baked'), alias: true },
  'cc.Line.lineMaterial': itemOf('_materials', 0),
  'cc.PageView.direction': withEffect(plainField('_direction'), (direction) => ({
    horizontal: direction === 0,
    vertical: direction !== 0,
  })),
  'cc.ParticleSystem.startRotationX': curveOfDegrees('startRotationX'),
  'cc.ParticleSystem.startRotationY': curveOfDegrees('startRotationY'),
  'cc.ParticleSystem.startRotationZ': curveOfDegrees('startRotationZ'),
  'cc.ParticleSystem2D.custom': plainField('_custom'),
  'cc.RichText.font': withEffect(plainField('_font'), (font) => ({
    _isSystemFontUsed: font === null,
    _userDefinedFont: font,
  })),
  'cc.RigidBody.isStatic': bodyType(BODY.static, BODY.dynamic),
  'cc.RigidBody.isDynamic': bodyType(BODY.dynamic, BODY.kinematic),
  'cc.RigidBody.isKinematic': bodyType(BODY.kinematic, BODY.dynamic),
  'cc.RotationOvertimeModule.x': curveOfDegrees('x'),
  'cc.RotationOvertimeModule.y': curveOfDegrees('y'),
  'cc.RotationOvertimeModule.z': curveOfDegrees('z'),
  'cc.ShadowsInfo.shadowMapSize': converted(
    plainField('_size'),
    (size) => (isFields(size) ? size.x : undefined),
    (side) => ({ __type__: 'cc.Vec2', x: side, y: side }),
  ),
  'cc.ShapeModule.arc': degrees('_arc'),
  'cc.ShapeModule.angle': degrees('_angle'),
  'cc.SimplexCollider.vertex0': itemOf('_vertices', 0),
  'cc.SimplexCollider.vertex1': itemOf('_vertices', 1),
  'cc.SimplexCollider.vertex2': itemOf('_vertices', 2),
  'cc.SimplexCollider.vertex3': itemOf('_vertices', 3),
  'cc.UITransform.width': member('_contentSize', 'width'),
  'cc.UITransform.height': member('_contentSize', 'height'),
  'cc.UITransform.anchorX': member('_anchorPoint', 'x'),
  'cc.UITransform.anchorY': member('_anchorPoint', 'y'),
  'cc.Widget.isAlignTop': flag('_alignFlags', WIDGET.top, WIDGET.middle),
  'cc.Widget.isAlignBottom': flag('_alignFlags', WIDGET.bottom, WIDGET.middle),
  'cc.Widget.isAlignLeft': flag('_alignFlags', WIDGET.left, WIDGET.center),
  'cc.Widget.isAlignRight': flag('_alignFlags', WIDGET.right, WIDGET.center),
  'cc.Widget.isAlignVerticalCenter': flag('_alignFlags', WIDGET.middle, WIDGET.top | WIDGET.bottom),
  'cc.Widget.isAlignHorizontalCenter': flag('_alignFlags', WIDGET.center, WIDGET.left | WIDGET.right),
};
