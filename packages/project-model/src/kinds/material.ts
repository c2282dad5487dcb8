import { savedKind } from './saved';

export const material = savedKind('.mtl', 'material', 'cc.Material', '1.0.21');
export const physicsMaterial = savedKind('.pmtl', 'physics-material', 'cc.PhysicsMaterial', '1.0.1');
