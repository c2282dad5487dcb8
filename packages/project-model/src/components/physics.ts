import type { Behaviour, Behaviours } from './behaviour';
import { type Conversion, converted, memberOf } from './conversions';

const BODY = { dynamic: 1, static: 2, kinematic: 4 };

/** `otherwise` is the type that a body takes when it stops being of this one. */
function bodyType(type: number, otherwise: number): Conversion {
  const conversion = converted(
    '_type',
    (saved) => saved === type,
    (on) => (on ? type : otherwise),
  );
  return { ...conversion, alias: true };
}

/** A joint that works these properties out for itself until it is told not to. */
function calculating(toggle: string, ...properties: string[]): Behaviour {
  return { switches: [{ properties, toggle, on: false }] };
}

export const physics: Behaviours = {
  'cc.RigidBody': {
    setters: {
      isStatic: bodyType(BODY.static, BODY.dynamic),
      isDynamic: bodyType(BODY.dynamic, BODY.kinematic),
      isKinematic: bodyType(BODY.kinematic, BODY.dynamic),
    },
  },
  'cc.HingeConstraint': {
    setters: {
      limitEnabled: memberOf('_limitData', '_enabled'),
      upperLimit: memberOf('_limitData', '_upperLimit'),
      lowerLimit: memberOf('_limitData', '_lowerLimit'),
      motorEnabled: memberOf('_motorData', '_enabled'),
      motorVelocity: memberOf('_motorData', '_motorVelocity'),
      motorForceLimit: memberOf('_motorData', '_motorForceLimit'),
    },
  },
  'cc.DistanceJoint2D': calculating('autoCalcDistance', 'maxLength'),
  'cc.RelativeJoint2D': calculating('autoCalcOffset', 'linearOffset', 'angularOffset'),
  'cc.SliderJoint2D': calculating('autoCalcAngle', 'angle'),
  'cc.SpringJoint2D': calculating('autoCalcDistance', 'distance'),
};
