export { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from './bounds';
export { centreOfBox, type Quaternion, type Triple } from './box';
export { floorAt } from './ground';
export { type Aim, intoSpaceOf, positionFor, rotationFor, transformFor } from './placement';
export { eulerOfQuaternion, quaternionOfEuler, rotationsAgree } from './rotation';
export { forwardOf } from './transform';
export { boxOfBodies, tripleOf, World } from './world';
