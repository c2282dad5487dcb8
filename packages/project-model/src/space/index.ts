export { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from './bounds';
export {
  type Box,
  boxAround,
  centreOfBox,
  cornersOfBox,
  pointAt,
  type Quaternion,
  sizeOfBox,
  type Triple,
} from './box';
export { Camera } from './camera';
export { floorAt } from './ground';
export { type Aim, intoSpaceOf, positionFor, rotationFor, transformFor } from './placement';
export { eulerOfQuaternion, quaternionOfEuler, rotationsAgree } from './rotation';
export { forwardOf } from './transform';
export { boxOfBodies, tripleOf, World } from './world';
