import type { Handlers } from '../context';
import { describeClass } from './describe-class';
import { findInDocuments } from './find';
import { readNode } from './get';
import { readTree } from './tree';

export const sceneQueryHandlers: Handlers = {
  'scene_query.tree': readTree,
  'scene_query.get': readNode,
  'scene_query.find': findInDocuments,
  'scene_query.describe_class': describeClass,
};
