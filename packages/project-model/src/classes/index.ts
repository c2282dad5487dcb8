export { engineClass, engineClasses, engineDefaults, engineEnum } from './engine';
export type { ClassInfo, ClassRegistry, FieldInfo, PropertyInfo, ValueType } from './types';
