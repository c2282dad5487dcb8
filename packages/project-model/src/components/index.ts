export type { Edit, Named } from './behaviour';
export { behaviourOf, recomputedOf, withoutRecomputed } from './lookup';
export {
  BOOKKEEPING,
  Properties,
  type Property,
  propertiesOf,
  propertiesOfClass,
  propertiesOfValue,
} from './properties';
