import type { Handlers } from '../context';
import { readLayout } from './layout';
import { takePicture } from './picture';

export const seeingHandlers: Handlers = {
  'scene_query.layout': readLayout,
  'scene_query.picture': takePicture,
};
