import { type Fields, isFields, quaternionOfEuler, sameValue, type Value } from '@cocos-mcp/project-model';
import { type Conversion, converted, flag, memberOf, plainField, withEffect } from './accessor';

/** Rounded so that 30 degrees, saved in radians, reads as 30 again. */
function degrees(field: string): Conversion {
  const show = (radians: Value): number => Number(((Number(radians) * 180) / Math.PI).toPrecision(14));
  return converted(plainField(field), show, (angle) => (Number(angle) * Math.PI) / 180);
}

function switched(field: string, on: number, off: number): Conversion {
  return converted(
    plainField(field),
    (saved) => saved !== off,
    (value) => (value ? on : off),
  );
}

/** Ambient colours are saved as fractions. */
function ambientColor(field: string, formerKey: string): Conversion {
  const show = (saved: Value): Fields => {
    const { x, y, z, w } = isFields(saved) ? saved : ({} as Fields);
    const [r, g, b, a] = [x, y, z, w].map((part) => Math.round(Math.min(1, Number(part ?? 1)) * 255));
    return isFields(saved) && 'r' in saved ? saved : { __type__: 'cc.Color', r, g, b, a };
  };
  const save = (color: Value): Fields => {
    const { r, g, b, a } = color as Fields;
    const [x, y, z, w] = [r, g, b, a].map((part) => Number(part) / 255);
    return { __type__: 'cc.Vec4', x, y, z, w };
  };
  return converted(plainField(field, formerKey), show, save);
}

function member(field: string, name: string, formerKey?: string): Conversion {
  return memberOf(plainField(field), plainField(name, formerKey));
}

function alsoClip(clip: Value, { _clips }: Fields): Fields {
  const clips = Array.isArray(_clips) ? _clips : [];
  return clip === null || clips.some((other) => sameValue(other, clip)) ? {} : { _clips: [...clips, clip] };
}

const WIDGET = { top: 1, middle: 2, bottom: 4, left: 8, center: 16, right: 32 };

export const NODE_ROTATION = withEffect(plainField('_euler'), (euler) => ({
  _lrot: quaternionOfEuler(euler as Fields),
}));

/** Setters that do more than store their value, by `class.property`; subclasses inherit them. */
export const ENGINE_SETTERS: Record<string, Conversion> = {
  'cc.AmbientInfo.skyLightingColor': ambientColor('_skyColorHDR', '_skyColor'),
  'cc.AmbientInfo.groundLightingColor': ambientColor('_groundAlbedoHDR', '_groundAlbedo'),
  'cc.Animation.defaultClip': withEffect(plainField('_defaultClip'), alsoClip),
  'cc.Billboard.rotation': degrees('_rotation'),
  'cc.DirectionalLight.enableCSM': switched('_csmLevel', 4, 1),
  'cc.HingeConstraint.limitEnabled': member('_limitData', '_enabled', 'enabled'),
  'cc.HingeConstraint.upperLimit': member('_limitData', '_upperLimit', 'upperLimit'),
  'cc.HingeConstraint.lowerLimit': member('_limitData', '_lowerLimit', 'lowerLimit'),
  'cc.HingeConstraint.motorEnabled': member('_motorData', '_enabled', 'enabled'),
  'cc.HingeConstraint.motorVelocity': member('_motorData', '_motorVelocity', 'motorVelocity'),
  'cc.HingeConstraint.motorForceLimit': member('_motorData', '_motorForceLimit', 'motorForceLimit'),
  'cc.Label.font': withEffect(plainField('_font'), (font) => ({ _isSystemFontUsed: font === null })),
  'cc.Label.useSystemFont': withEffect(
    plainField('_isSystemFontUsed'),
    (on): Fields => (on ? { _font: null } : {}),
  ),
  'cc.Layout.padding': withEffect(plainField('_paddingLeft'), (value) => ({
    _paddingRight: value,
    _paddingTop: value,
    _paddingBottom: value,
  })),
  'cc.Line.lineMaterial': converted(
    plainField('_materials'),
    (materials) => (Array.isArray(materials) ? (materials[0] ?? null) : null),
    (material) => [material],
  ),
  'cc.PageView.direction': withEffect(plainField('_direction'), (direction) => ({
    horizontal: direction === 0,
    vertical: direction !== 0,
  })),
  'cc.ParticleSystem2D.custom': plainField('_custom'),
  'cc.RichText.font': withEffect(plainField('_font'), (font) => ({
    _isSystemFontUsed: font === null,
    _userDefinedFont: font,
  })),
  'cc.ShadowsInfo.shadowMapSize': converted(
    plainField('_size'),
    (size) => (isFields(size) ? size.x : undefined),
    (side) => ({ __type__: 'cc.Vec2', x: side, y: side }),
  ),
  'cc.ShapeModule.arc': degrees('_arc'),
  'cc.ShapeModule.angle': degrees('_angle'),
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
