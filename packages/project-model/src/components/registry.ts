// One line for each file of behaviours.
export { animation } from './animation';
export { camera } from './camera';
export { colliders } from './colliders';
export { colliders2D } from './colliders-2d';
export { controls } from './controls';
export { label } from './label';
export { layout } from './layout';
export { lights } from './lights';
export { meshRenderer } from './mesh-renderer';
export { node } from './node';
export { particles } from './particles';
export { physics } from './physics';
export { sceneGlobals } from './scene-globals';
export { sprite } from './sprite';
export { uiTransform } from './ui-transform';
export { widget } from './widget';
