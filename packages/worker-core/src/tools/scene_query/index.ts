export { describeClass as describe_class } from './describe_class';
export { diff } from './diff';
export { findInDocuments as find } from './find';
export { readNode as get } from './get';
export { readLayout as layout } from './layout';
export { listOverrides as overrides } from './overrides';
export { takePicture as picture } from './picture';
export { readSpace as space } from './space';
export { readTree as tree } from './tree';
