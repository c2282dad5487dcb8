export { areaOf, boundsOf, cornersOf, intersection, type Pair, type Rect } from './bounds';
export { eulerOfQuaternion, quaternionOfEuler, rotationsAgree } from './rotation';
export { forwardOf } from './transform';
export { boxOfBodies, World } from './world';
