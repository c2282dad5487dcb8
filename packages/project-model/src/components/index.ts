export { recomputedOf, WIDGET, withoutRecomputed } from './recomputed';
export { behaviourOf } from './registry';
