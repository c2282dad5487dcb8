export type { Edit, Named, Switch } from './behaviour';
export { behaviourOf, overwritesOf, recomputedOf, withoutRecomputed } from './lookup';
export {
  BOOKKEEPING,
  Properties,
  type Property,
  propertiesOf,
  propertiesOfClass,
  propertiesOfValue,
} from './properties';
